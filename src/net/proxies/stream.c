#include "proxies/stream.h"

#include "proxies/bits.h"

enum {
    RANGE_HEADER = sizeof(uint32_t) + sizeof(uint16_t),
    /* A range is lost once a later section is acknowledged, or failing that after so many. */
    RESEND_AFTER_SECTIONS = 20,
    /* What a client holds: a message and a window, and as much again that waits for its tick. */
    MAX_HELD_BYTES = 2 * (MAX_MESSAGE_BYTES + STREAM_WINDOW),
};

void out_stream_free(OutStream *stream) {
    memory_free(stream->waiting.bytes.items);
    memory_free(stream->packed.bytes.items);
    memory_free(stream->ranges.items);
}

/* Records are mostly zeros. Each run of them becomes one zero, and how many more there are. */
static void pack(const uint8_t *bytes, size_t size, Writer *packed) {
    for (size_t i = 0; i < size;) {
        uint8_t byte = bytes[i++], more = 0;
        write_u8(packed, byte);
        if (byte) continue;
        for (; i < size && !bytes[i] && more < UINT8_MAX; i++) more++;
        write_u8(packed, more);
    }
}

static bool unpack(Reader packed, Writer *message) {
    while (reader_left(&packed) && !packed.failed && message->bytes.count <= MAX_MESSAGE_BYTES) {
        uint8_t byte = read_u8(&packed);
        size_t count = byte ? 1 : 1 + (size_t)read_u8(&packed);
        uint8_t *span = write_span(message, count);
        if (!span) return false;
        memset(span, byte, count);
    }
    return !packed.failed && message->bytes.count <= MAX_MESSAGE_BYTES;
}

void out_stream_add(OutStream *stream, const Writer *message) {
    writer_clear(&stream->packed);
    pack(message->bytes.items, message->bytes.count, &stream->packed);
    write_small(&stream->waiting, stream->packed.bytes.count);
    write_bytes(&stream->waiting, stream->packed.bytes.items, stream->packed.bytes.count);
    stream->waiting.failed |= message->failed || stream->packed.failed;
}

static bool is_lost(const OutStream *stream, const ByteRange *range, uint32_t sequence) {
    return range->sequence < stream->newest_acknowledged ||
           sequence - range->sequence > RESEND_AFTER_SECTIONS;
}

/* Of those that have never been sent, and that are within the window. */
static size_t new_bytes(const OutStream *stream) {
    size_t end = stream->waiting.bytes.count;
    return (end < STREAM_WINDOW ? end : STREAM_WINDOW) - (stream->sent - stream->start);
}

size_t out_stream_due(const OutStream *stream, uint32_t sequence) {
    size_t size = new_bytes(stream) ? RANGE_HEADER + new_bytes(stream) : 0;
    for (size_t i = 0; i < stream->ranges.count; i++)
        if (is_lost(stream, &stream->ranges.items[i], sequence))
            size += RANGE_HEADER + stream->ranges.items[i].size;
    return size;
}

/* Sends as much of a range as fits, and leaves the rest as a range after it. */
static void send_range(OutStream *stream, size_t index, uint32_t sequence, size_t *room,
                       Writer *writer) {
    ByteRange *range = &stream->ranges.items[index];
    size_t fits = *room - RANGE_HEADER < UINT16_MAX ? *room - RANGE_HEADER : UINT16_MAX;
    if (range->size > fits) {
        memmove(range + 1, range, (stream->ranges.count++ - index) * sizeof *range);
        range->size = (uint32_t)fits;
        range[1].start += range->size, range[1].size -= range->size;
    }
    range->sequence = sequence;
    write_u32(writer, range->start);
    write_bytes(writer, &(uint16_t){(uint16_t)range->size}, sizeof(uint16_t));
    write_bytes(writer, stream->waiting.bytes.items + (range->start - stream->start), range->size);
    *room -= RANGE_HEADER + range->size;
}

void out_stream_write(OutStream *stream, uint32_t sequence, size_t room, Writer *writer) {
    writer->failed |=
        stream->waiting.failed || !array_reserve(&stream->ranges, stream->ranges.count + 1);
    for (size_t i = 0; !writer->failed && room > RANGE_HEADER && i < stream->ranges.count; i++)
        if (is_lost(stream, &stream->ranges.items[i], sequence))
            send_range(stream, i, sequence, &room, writer);
    if (writer->failed || room <= RANGE_HEADER || !new_bytes(stream)) return;
    size_t size = new_bytes(stream) < room - RANGE_HEADER ? new_bytes(stream) : room - RANGE_HEADER;
    stream->ranges.items[stream->ranges.count++] = (ByteRange){stream->sent, (uint32_t)size, 0};
    stream->sent += (uint32_t)size;
    send_range(stream, stream->ranges.count - 1, sequence, &room, writer);
}

void out_stream_acknowledge(OutStream *stream, uint32_t sequence) {
    if (sequence > stream->newest_acknowledged) stream->newest_acknowledged = sequence;
    size_t kept = 0;
    for (size_t i = 0; i < stream->ranges.count; i++)
        if (stream->ranges.items[i].sequence != sequence)
            stream->ranges.items[kept++] = stream->ranges.items[i];
    stream->ranges.count = kept;
    uint32_t done = (kept ? stream->ranges.items[0].start : stream->sent) - stream->start;
    if (!done) return;
    uint8_t *bytes = stream->waiting.bytes.items;
    memmove(bytes, bytes + done, stream->waiting.bytes.count -= done);
    stream->start += done;
}

void in_stream_free(InStream *stream) {
    memory_free(stream->bytes.items);
    memory_free(stream->arrived.items);
}

/* Gives a range's bytes, and their index in the stream's, less any that have been passed. */
static Reader read_range(const InStream *stream, Reader *ranges, size_t *index) {
    int64_t start = (int32_t)(read_u32(ranges) - stream->start);
    uint16_t size;
    read_bytes(ranges, &size, sizeof size);
    const uint8_t *bytes = read_span(ranges, size);
    int64_t passed = (int64_t)stream->whole - start;
    if (passed < 0) passed = 0;
    *index = stream->whole;
    if (!bytes || passed >= size) return (Reader){0};
    *index = (size_t)(start + passed);
    return reader_of(bytes + passed, (size_t)(size - passed));
}

GaitStatus in_stream_prepare(InStream *stream, Reader ranges) {
    size_t end = 0;
    while (reader_left(&ranges) && !ranges.failed) {
        size_t index;
        Reader range = read_range(stream, &ranges, &index);
        if (index + reader_left(&range) > end) end = index + reader_left(&range);
    }
    if (ranges.failed || end > stream->whole + STREAM_WINDOW) return GAIT_BAD_DATA;
    if (end > MAX_HELD_BYTES + stream->taken) return GAIT_TOO_LARGE;
    return array_reserve(&stream->bytes, end) && array_reserve(&stream->arrived, end)
               ? GAIT_OK
               : GAIT_NO_MEMORY;
}

static void forget_taken(InStream *stream) {
    size_t taken = stream->taken, left = stream->bytes.count - taken;
    if (!taken) return;
    memmove(stream->bytes.items, stream->bytes.items + taken, left);
    memmove(stream->arrived.items, stream->arrived.items + taken, left);
    stream->bytes.count = left;
    stream->start += (uint32_t)taken;
    stream->whole -= taken;
    stream->taken = 0;
}

void in_stream_commit(InStream *stream, Reader ranges) {
    forget_taken(stream);
    while (reader_left(&ranges)) {
        size_t index;
        Reader range = read_range(stream, &ranges, &index);
        size_t size = reader_left(&range), count = stream->bytes.count;
        if (!size) continue;
        if (index > count) memset(stream->arrived.items + count, false, index - count);
        if (index + size > count) stream->bytes.count = index + size;
        memcpy(stream->bytes.items + index, range.next, size);
        memset(stream->arrived.items + index, true, size);
    }
    while (stream->whole < stream->bytes.count && stream->arrived.items[stream->whole])
        stream->whole++;
}

GaitStatus in_stream_take(InStream *stream, Writer *message) {
    if (stream->taken == stream->whole) return GAIT_STALE;
    Reader reader = reader_of(stream->bytes.items + stream->taken, stream->whole - stream->taken);
    uint64_t size = read_small(&reader);
    /* A length that has failed with bytes to spare is malformed, and not only cut short. */
    if (size > 2 * MAX_MESSAGE_BYTES || (reader.failed && reader_left(&reader)))
        return GAIT_BAD_DATA;
    const uint8_t *packed = read_span(&reader, (size_t)size);
    if (!packed) return GAIT_STALE;
    if (!unpack(reader_of(packed, (size_t)size), message)) return GAIT_BAD_DATA;
    stream->taken = (size_t)(reader.next - stream->bytes.items);
    return GAIT_OK;
}
