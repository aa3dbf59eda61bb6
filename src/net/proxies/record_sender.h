/* Takes one client through a source's log, as fast as its stream empties. An object that changes
 * again meanwhile is sent once, as it then is. */
#pragma once

#include "proxies/source.h"
#include "proxies/stream.h"

typedef struct RecordSender {
    OutStream stream;
    uint64_t version;       /* of the last entry that it has been through */
    uint64_t begun_version; /* the source's, when it last began to describe everything */
    bool has_level;         /* the client started with the same bodies */
    bool has_begun, has_ended;
    CharacterId viewer; /* that the client has been told is its own */
    Tick tick;          /* of the last message */
} RecordSender;

/* Adds messages until the stream has `wanted` bytes that it has never sent. */
void record_sender_fill(RecordSender *sender, ProxySource *source, CharacterId viewer,
                        size_t wanted);

/* Whether the client has been sent the object, or will be in this section. */
static inline bool record_sender_has_sent(const RecordSender *sender, const Replica *replica) {
    return replica->versions[RECORD_OBJECT] <= sender->version;
}
