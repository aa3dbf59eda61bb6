/* Messages that arrive once and in order, carried in the spare room of sections that may be lost.
 * Each section takes some ranges of the stream's bytes, and a range that is lost is sent again. */
#pragma once

#include "base/archive.h"

enum {
    STREAM_WINDOW = 1 << 16,    /* bytes that may be sent past the first that is unacknowledged */
    MAX_MESSAGE_BYTES = 1 << 20 /* before its runs of zeros are packed */
};

typedef struct ByteRange {
    uint32_t start, size;
    uint32_t sequence; /* of the section that it was last sent in */
} ByteRange;

/* Places in a stream wrap round. All zero is an empty one. */
typedef struct OutStream {
    Writer waiting;          /* the bytes from `start` on */
    uint32_t start, sent;    /* places: the second is that of the first byte never sent */
    ARRAY(ByteRange) ranges; /* those not yet acknowledged, in order */
    uint32_t newest_acknowledged;
    Writer packed; /* scratch */
} OutStream;

void out_stream_free(OutStream *stream);
void out_stream_add(OutStream *stream, const Writer *message);

/* The bytes that out_stream_write would take, given the room. */
size_t out_stream_due(const OutStream *stream, uint32_t sequence);

/* Adds at most `room` bytes, which have to end the section. */
void out_stream_write(OutStream *stream, uint32_t sequence, size_t room, Writer *writer);
void out_stream_acknowledge(OutStream *stream, uint32_t sequence);

typedef struct InStream {
    ARRAY(uint8_t) bytes, arrived; /* from `start` on, and a flag for each */
    uint32_t start;
    size_t taken, whole; /* how many of those have been read, and have arrived with no gap */
} InStream;

void in_stream_free(InStream *stream);

/* Checks the rest of a section, and makes room for it. */
GaitStatus in_stream_prepare(InStream *stream, Reader ranges);
void in_stream_commit(InStream *stream, Reader ranges);

/* Takes the next message, into an empty writer. GAIT_STALE: it has yet to arrive. GAIT_BAD_DATA: it
 * is malformed, and nothing more can be read. */
GaitStatus in_stream_take(InStream *stream, Writer *message);
