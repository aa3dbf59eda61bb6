/* Growable arrays that report a failed allocation. All zero is an empty array, and memory_free
 * frees its items. */
#pragma once

#include "platform/memory.h"

#include <stdbool.h>
#include <stddef.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* In bytes. */
#define CACHE_LINE 64

static inline void prefetch_bytes(const void *memory, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)memory + at);
    __builtin_prefetch((const char *)memory + size - 1);
}

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

/* Makes room for `wanted` items in all. False, with the array unchanged, when memory runs out. */
#define array_reserve(array, wanted)                                                               \
    ((wanted) <= (array)->capacity || array_grow(&(array)->items, &(array)->capacity, (wanted),    \
                                                 sizeof(__typeof__(*(array)->items))))

/* Appends an item. False, with the array unchanged, when memory runs out. */
#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1) &&                                                   \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

/* Counts an item, and adds it to a plain array that is in order of the member `key` and keeps only
 * its first `capacity`. */
#define INSERT_IN_ORDER(items, count, capacity, item, key)                                         \
    do {                                                                                           \
        size_t place_ = (count) < (capacity) ? (count) : (capacity);                               \
        for (; place_ > 0 && (items)[place_ - 1].key > (item).key; place_--)                       \
            if (place_ < (capacity)) (items)[place_] = (items)[place_ - 1];                        \
        if (place_ < (capacity)) (items)[place_] = (item);                                         \
        (count)++;                                                                                 \
    } while (0)

/* Binary search: the first `index` below `count` at which the expression `is_below` is false, or
 * else `count`. It must be true up to some index, and false from there on. For example,
 * LOWER_BOUND(i, list.count, list.items[i].id < id). */
#define LOWER_BOUND(index, count, is_below)                                                        \
    __extension__({                                                                                \
        size_t low_ = 0, high_ = (count);                                                          \
        while (low_ < high_) {                                                                     \
            size_t index = (low_ + high_) / 2;                                                     \
            if (is_below)                                                                          \
                low_ = (index) + 1;                                                                \
            else                                                                                   \
                high_ = (index);                                                                   \
        }                                                                                          \
        low_;                                                                                      \
    })

/* `items` is the address of the array's pointer. */
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
