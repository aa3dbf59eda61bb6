/* Numbers as packets hold them. */
#pragma once

#include "base/archive.h"

#include <math.h>

/* Every tick that a packet names is below this, so that sums of them cannot overflow. */
#define MAX_TICK ((int64_t)1 << 53)

/* Seven bits to a byte, the lowest first. */
static inline void write_varint(Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) write_u8(writer, (uint8_t)(number | 0x80));
    write_u8(writer, (uint8_t)number);
}

static inline uint64_t read_varint(Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = read_u8(reader);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
    reader->failed = true;
    return 0;
}

static inline uint64_t read_at_most(Reader *reader, uint64_t limit) {
    uint64_t number = read_varint(reader);
    reader->failed |= number > limit;
    return reader->failed ? 0 : number;
}

static inline int64_t read_tick(Reader *reader) { return (int64_t)read_at_most(reader, MAX_TICK); }
static inline uint32_t read_id(Reader *reader) {
    return (uint32_t)read_at_most(reader, UINT32_MAX);
}

/* Reading fails for one that is further from zero than `limit`, or is NaN. */
#define BOUNDED_NUMBER(type)                                                                       \
    static inline void write_##type(Writer *writer, type number) {                                 \
        write_bytes(writer, &number, sizeof number);                                               \
    }                                                                                              \
    static inline type read_##type(Reader *reader, double limit) {                                 \
        type number;                                                                               \
        read_bytes(reader, &number, sizeof number);                                                \
        reader->failed |= !(fabs((double)number) <= limit);                                        \
        return reader->failed ? 0 : number;                                                        \
    }

BOUNDED_NUMBER(float)
BOUNDED_NUMBER(double)

static inline Reader reader_of_written(const Writer *writer) {
    return reader_of(writer->bytes.items, writer->bytes.count);
}

static inline void write_unread(Writer *writer, Reader reader) {
    write_bytes(writer, reader.next, reader_left(&reader));
}

/* Takes bytes off its front. */
static inline void writer_drop_first(Writer *writer, size_t size) {
    writer->bytes.count -= size;
    if (size) memmove(writer->bytes.items, writer->bytes.items + size, writer->bytes.count);
}
