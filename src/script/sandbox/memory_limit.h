/* Counts the memory that scripts hold, by standing in front of the Lua state's allocator. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

#define MAX_SCRIPT_BYTES ((ptrdiff_t)512 << 20)

typedef struct MemoryLimit {
    lua_Alloc allocate; /* the state's own */
    void *allocator;
    bool counting;   /* a script is running */
    ptrdiff_t held;  /* bytes that scripts have allocated and may still hold */
    ptrdiff_t found; /* what that was after the last review, while it stays near the limit */
    int reviewer;    /* a registry reference; see memory_limit_enforce */
} MemoryLimit;

/* Takes note of the state's allocator, which the caller then replaces by one that calls the next.
 */
void memory_limit_begin(MemoryLimit *limit, lua_State *L);
void *memory_limit_allocate(MemoryLimit *limit, void *block, size_t old_size, size_t new_size);

static inline bool memory_limit_is_exceeded(const MemoryLimit *limit) {
    return limit->held > MAX_SCRIPT_BYTES;
}

/* Between scripts, once the limit is passed. Unless that was garbage, it calls the reviewer, which
 * stops the script that holds most and tells whether there was one. Until then there is some room
 * above the limit, so that the script which happens to ask last does not fail. */
void memory_limit_enforce(MemoryLimit *limit, lua_State *L);

/* After a script has been stopped for its memory. What it still holds must not starve the rest. */
void memory_limit_reset(MemoryLimit *limit);
