#include "proxies/bits.h"

enum {
    MAX_EXPONENT = 48,
    SMALL_ORDER = 7, /* a number under 128 takes one byte */
};

static int exponent_of(uint64_t value, int order) {
    return 63 - __builtin_clzll(value + ((uint64_t)1 << order));
}

int unsigned_length(uint64_t value, int order) { return 2 * exponent_of(value, order) - order + 1; }

static void put_long(BitWriter *bits, uint64_t value, int count) {
    if (count > 32) put_bits(bits, (uint32_t)value, 32), value >>= 32, count -= 32;
    put_bits(bits, (uint32_t)value, count);
}

void put_unsigned(BitWriter *bits, uint64_t value, int order) {
    int exponent = exponent_of(value, order), zeros = exponent - order;
    put_long(bits, (uint64_t)1 << zeros, zeros + 1);
    put_long(bits, value + ((uint64_t)1 << order), exponent);
}

void put_copy(BitWriter *bits, const uint8_t *bytes, size_t count) {
    for (uint32_t word; count >= 32; count -= 32, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        put_bits(bits, word, 32);
    }
    uint32_t rest = 0;
    for (size_t i = 0; 8 * i < count; i++) rest |= (uint32_t)bytes[i] << 8 * i;
    put_bits(bits, rest, (int)count);
}

void bits_flush(BitWriter *bits) {
    write_bytes(bits->writer, &bits->pending, (size_t)(bits->pending_count + 7) / 8);
    bits->pending = 0, bits->pending_count = 0;
}

uint32_t get_bits(BitReader *bits, int count) {
    for (; bits->pending_count < count; bits->pending_count += 8)
        bits->pending |= (uint64_t)read_u8(bits->reader) << bits->pending_count;
    uint64_t value = bits->pending & (((uint64_t)1 << count) - 1);
    bits->pending >>= count;
    bits->pending_count -= count;
    return (uint32_t)value;
}

uint64_t get_unsigned(BitReader *bits, int order) {
    int exponent = order;
    while (!bits->reader->failed && !get_flag(bits))
        bits->reader->failed |= ++exponent > MAX_EXPONENT;
    uint64_t value = get_bits(bits, exponent < 32 ? exponent : 32);
    if (exponent > 32) value |= (uint64_t)get_bits(bits, exponent - 32) << 32;
    return bits->reader->failed ? 0 : value + ((uint64_t)1 << exponent) - ((uint64_t)1 << order);
}

int64_t get_signed(BitReader *bits, int order) {
    uint64_t value = get_unsigned(bits, order);
    return value & 1 ? -(int64_t)(value / 2) - 1 : (int64_t)(value / 2);
}

void write_small(Writer *writer, uint64_t value) {
    BitWriter bits = {.writer = writer};
    put_unsigned(&bits, value, SMALL_ORDER);
    bits_flush(&bits);
}

uint64_t read_small(Reader *reader) {
    return get_unsigned(&(BitReader){.reader = reader}, SMALL_ORDER);
}
