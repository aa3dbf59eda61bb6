#include "proxies/section.h"

enum { AGE_ORDER = 4, SKIPPED_BITS = 3, NEXT_KEY = 2 };

_Static_assert(MAX_SKIPPED_SECTIONS < 1 << SKIPPED_BITS, "it fits its field");

/* One bit stands for the next id, with all else the same. No key follows itself, so that marks the
 * end. */
static bool follows(const UpdateHeader *header, const UpdateHeader *before) {
    return header->key == before->key + NEXT_KEY && header->baseline_age == before->baseline_age &&
           header->skipped == before->skipped;
}

enum { KEY_ORDER = END_OF_UPDATES_BITS - 2 };

void header_write(BitWriter *bits, const UpdateHeader *header, const UpdateHeader *before) {
    if (put_flag(bits, follows(header, before))) return;
    put_signed(bits, (int64_t)(header->key - before->key), KEY_ORDER);
    if (put_flag(bits, header->baseline_age != before->baseline_age))
        put_unsigned(bits, header->baseline_age, AGE_ORDER);
    if (put_flag(bits, header->skipped != before->skipped))
        put_bits(bits, header->skipped, SKIPPED_BITS);
}

size_t header_length(const UpdateHeader *header, const UpdateHeader *before) {
    if (follows(header, before)) return 1;
    int length = 3 + unsigned_length(zigzag((int64_t)(header->key - before->key)), KEY_ORDER);
    if (header->baseline_age != before->baseline_age)
        length += unsigned_length(header->baseline_age, AGE_ORDER);
    return (size_t)length + (header->skipped != before->skipped ? SKIPPED_BITS : 0);
}

void header_write_end(BitWriter *bits) {
    put_flag(bits, false);
    put_signed(bits, 0, KEY_ORDER);
}

bool header_read(BitReader *bits, UpdateHeader *header) {
    bool is_next = get_flag(bits);
    int64_t step = is_next ? NEXT_KEY : get_signed(bits, KEY_ORDER);
    if (!step) return false;
    header->key += (uint64_t)step;
    if (!is_next && get_flag(bits))
        header->baseline_age = (Tick)get_at_most(bits, AGE_ORDER, UINT32_MAX);
    if (!is_next && get_flag(bits)) header->skipped = get_bits(bits, SKIPPED_BITS);
    bits->reader->failed |= !key_is_valid(header->key);
    return !bits->reader->failed;
}
