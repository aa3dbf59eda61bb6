#include "net/delta.h"

enum { MIN_COPY = 4, TABLE_BITS = 12 };

/* The baseline, followed by the bytes. */
typedef struct Window {
    const uint8_t *bytes;
    size_t size;
    uint32_t latest[1 << TABLE_BITS]; /* where MIN_COPY bytes with each hash were, from 1 */
} Window;

static uint32_t *slot_at(Window *window, size_t at) {
    uint32_t word;
    memcpy(&word, window->bytes + at, sizeof word);
    return &window->latest[word * 2654435761u >> (32 - TABLE_BITS)];
}

static size_t match_length(const Window *window, size_t at, size_t distance) {
    size_t end = at;
    if (!distance || distance > at) return 0;
    while (end < window->size && window->bytes[end] == window->bytes[end - distance]) end++;
    return end - at;
}

static void write_run(const Window *window, size_t from, size_t to, Writer *delta) {
    write_varint(delta, to - from);
    write_bytes(delta, window->bytes + from, to - from);
}

/* Most changes leave what follows them in place, so the last copy's distance is tried first, and is
 * written as 0. */
static void encode(Window *window, size_t start, Writer *delta) {
    size_t run = start, usual = start;
    for (size_t at = 0; at < start && at + MIN_COPY <= window->size; at++)
        *slot_at(window, at) = (uint32_t)at + 1;
    for (size_t at = start; at + MIN_COPY <= window->size;) {
        uint32_t *slot = slot_at(window, at);
        size_t distance = *slot ? at + 1 - *slot : 0;
        size_t length = match_length(window, at, distance), same = match_length(window, at, usual);
        *slot = (uint32_t)at + 1;
        if (same >= MIN_COPY && same + 1 >= length) distance = usual, length = same;
        if (length < MIN_COPY) {
            at++;
            continue;
        }
        write_run(window, run, at, delta);
        write_varint(delta, length);
        write_varint(delta, distance == usual ? 0 : distance);
        usual = distance;
        run = at += length;
    }
    write_run(window, run, window->size, delta);
}

void delta_encode(Reader baseline, Reader bytes, Writer *delta) {
    Writer both = {0};
    write_unread(&both, baseline);
    write_unread(&both, bytes);
    both.failed |= !both.bytes.items;
    delta->failed |= both.failed;
    if (!both.failed)
        encode(&(Window){.bytes = both.bytes.items, .size = both.bytes.count},
               reader_left(&baseline), delta);
    memory_free(both.bytes.items);
}

bool delta_decode(Reader baseline, Reader delta, size_t limit, Writer *bytes) {
    size_t start = reader_left(&baseline), distance = start, end = start + limit;
    write_unread(bytes, baseline);
    while (!bytes->failed) {
        size_t run = read_at_most(&delta, end - bytes->bytes.count);
        const uint8_t *fresh = read_span(&delta, run);
        if (delta.failed) return false;
        write_bytes(bytes, fresh, run);
        if (!reader_left(&delta)) break;
        size_t length = read_at_most(&delta, end - bytes->bytes.count);
        size_t given = read_at_most(&delta, bytes->bytes.count);
        if (given) distance = given;
        uint8_t *copy = delta.failed || !distance || !length ? NULL : write_span(bytes, length);
        if (!copy) return false;
        for (const uint8_t *from = copy - distance; length > 0; length--) *copy++ = *from++;
    }
    if (!bytes->failed) writer_drop_first(bytes, start);
    return !bytes->failed;
}
