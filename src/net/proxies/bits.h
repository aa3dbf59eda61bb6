/* Streams of bits, lowest first, with exponential Golomb codes for numbers that are mostly small.
 */
#pragma once

#include "base/archive.h"

/* Adds to a Writer, a byte at a time. */
typedef struct BitWriter {
    Writer *writer;
    uint64_t pending;
    int pending_count; /* under 32 between calls */
    size_t count;      /* of all the bits so far */
} BitWriter;

/* `count` is at most 32. */
static inline void put_bits(BitWriter *bits, uint32_t value, int count) {
    bits->pending |= (value & (((uint64_t)1 << count) - 1)) << bits->pending_count;
    bits->pending_count += count;
    bits->count += (size_t)count;
    if (bits->pending_count < 32) return;
    write_u32(bits->writer, (uint32_t)bits->pending);
    bits->pending >>= 32;
    bits->pending_count -= 32;
}

/* Returns the flag. */
static inline bool put_flag(BitWriter *bits, bool flag) {
    put_bits(bits, flag, 1);
    return flag;
}

/* A number below 2^order takes order + 1 bits, and each doubling two more. It is below 2^48. */
void put_unsigned(BitWriter *bits, uint64_t value, int order);
int unsigned_length(uint64_t value, int order);

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
static inline uint64_t zigzag(int64_t value) {
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static inline void put_signed(BitWriter *bits, int64_t value, int order) {
    put_unsigned(bits, zigzag(value), order);
}

/* What another BitWriter has written. */
void put_copy(BitWriter *bits, const uint8_t *bytes, size_t count);

/* Fills the last byte with zeros. */
void bits_flush(BitWriter *bits);

/* Takes from a Reader, a byte at a time, and fails as that does. */
typedef struct BitReader {
    Reader *reader;
    uint64_t pending;
    int pending_count;
} BitReader;

uint32_t get_bits(BitReader *bits, int count);
uint64_t get_unsigned(BitReader *bits, int order);
int64_t get_signed(BitReader *bits, int order);

static inline bool get_flag(BitReader *bits) { return get_bits(bits, 1); }

/* Fails if it is above `max`. */
static inline uint64_t get_at_most(BitReader *bits, int order, uint64_t max) {
    uint64_t value = get_unsigned(bits, order);
    bits->reader->failed |= value > max;
    return bits->reader->failed ? 0 : value;
}

/* The same code, in whole bytes. */
void write_small(Writer *writer, uint64_t value);
uint64_t read_small(Reader *reader);
