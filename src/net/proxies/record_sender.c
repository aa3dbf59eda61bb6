#include "proxies/record_sender.h"

#include "proxies/messages.h"
#include "proxies/records.h"

static Writer *begin_message(RecordSender *sender, ProxySource *source, MessageKind kind, Tick tick,
                             ObjectKey key) {
    Writer *message = &source->scratch;
    writer_clear(message);
    write_u8(message, kind);
    write_small(message, tick > sender->tick ? tick - sender->tick : 0);
    write_small(message, key);
    if (tick > sender->tick) sender->tick = tick;
    return message;
}

static void send_signal(RecordSender *sender, ProxySource *source, MessageKind kind, Tick tick,
                        ObjectKey key) {
    out_stream_add(&sender->stream, begin_message(sender, source, kind, tick, key));
}

/* One that is too large goes without its record, for the client to say that it lacks it. */
static void finish_message(RecordSender *sender, Writer *message, size_t header_size) {
    if (message->bytes.count > MAX_MESSAGE_BYTES) message->bytes.count = header_size;
    out_stream_add(&sender->stream, message);
}

static void send_body(RecordSender *sender, ProxySource *source, const Replica *replica,
                      Tick tick) {
    const BodyInfo *info = world_find_body(source->world, key_id(replica->key));
    if (!info) return;
    const Mesh *mesh = space_find(source->world->space, info->id)->mesh;
    Writer *message = begin_message(sender, source, MESSAGE_BODY, tick, replica->key);
    size_t header_size = message->bytes.count;
    write_body_message(source->world, info,
                       sender->has_level && mesh && mesh_hash(mesh) == replica->level_mesh,
                       message);
    finish_message(sender, message, header_size);
}

static void send_character(RecordSender *sender, ProxySource *source, CharacterId id,
                           RecordKind record, Tick tick) {
    const Character *character = world_find_character(source->world, id);
    bool is_own = id == sender->viewer;
    if (!character || (is_own && record == RECORD_STATUS)) return;
    MessageKind kind = record == RECORD_STATUS ? MESSAGE_STATUS
                       : is_own                ? MESSAGE_OWN_CHARACTER
                                               : MESSAGE_CHARACTER;
    Writer *message = begin_message(sender, source, kind, tick, character_key(id));
    size_t header_size = message->bytes.count;
    if (record == RECORD_STATUS)
        world_defer_failure(source->world, write_status_record(source->world, character, message));
    else
        write_character_record(character, message);
    finish_message(sender, message, header_size);
}

static void send_entry(RecordSender *sender, ProxySource *source, const LogEntry *entry) {
    const Replica *replica = source_find(source, entry->key);
    if (!replica || replica->versions[entry->kind] != entry->version) return;
    if (!replica->removed && key_is_body(entry->key))
        send_body(sender, source, replica, entry->tick);
    else if (!replica->removed)
        send_character(sender, source, key_id(entry->key), entry->kind, entry->tick);
    else if (entry->version > sender->begun_version || (replica->in_level && sender->has_level))
        send_signal(sender, source, MESSAGE_REMOVAL, entry->tick, entry->key);
}

static void begin(RecordSender *sender, ProxySource *source) {
    sender->has_level &= !sender->has_begun;
    sender->version = sender->has_level ? source->level_version : 0;
    sender->begun_version = source->version;
    sender->has_begun = true, sender->has_ended = false;
    send_signal(sender, source, MESSAGE_BEGIN, 0, !sender->has_level);
}

/* A client's own character does not wait its turn. */
static void change_viewer(RecordSender *sender, ProxySource *source, CharacterId viewer) {
    CharacterId before = sender->viewer;
    sender->viewer = viewer;
    send_character(sender, source, before, RECORD_OBJECT, 0);
    send_character(sender, source, before, RECORD_STATUS, 0);
    send_character(sender, source, viewer, RECORD_OBJECT, 0);
}

static size_t unsent_bytes(const OutStream *stream) {
    return stream->waiting.bytes.count - (stream->sent - stream->start);
}

void record_sender_fill(RecordSender *sender, ProxySource *source, CharacterId viewer,
                        size_t wanted) {
    if (unsent_bytes(&sender->stream) >= wanted) return;
    if (!sender->has_begun || (source->forgotten_version > sender->version &&
                               source->forgotten_version > sender->begun_version))
        begin(sender, source);
    if (viewer != sender->viewer) change_viewer(sender, source, viewer);
    size_t next =
        LOWER_BOUND(i, source->log.count, source->log.items[i].version <= sender->version);
    for (; next < source->log.count && unsent_bytes(&sender->stream) < wanted; next++) {
        send_entry(sender, source, &source->log.items[next]);
        sender->version = source->log.items[next].version;
    }
    /* A world that keeps changing faster than the stream goes must not put the end off for ever. */
    if (sender->has_ended || (next < source->log.count && sender->version < sender->begun_version))
        return;
    sender->has_ended = true;
    send_signal(sender, source, MESSAGE_END, 0, 0);
}
