#include "script/sandbox/memory_limit.h"

#include <stdint.h>

/* No library function takes long over a string or table of this size. */
#define MAX_BLOCK_BYTES ((size_t)32 << 20)
/* Enough for one block to be built in a buffer and copied. */
#define MARGIN_BYTES (2 * (ptrdiff_t)MAX_BLOCK_BYTES)
#define BYTES_BETWEEN_REVIEWS (MARGIN_BYTES / 4)

void *memory_limit_allocate(MemoryLimit *limit, void *block, size_t old_size, size_t new_size) {
    if (new_size > PTRDIFF_MAX / 2) return NULL;
    ptrdiff_t growth = (ptrdiff_t)new_size - (ptrdiff_t)(block ? old_size : 0);
    ptrdiff_t held = limit->held + growth;
    bool too_much = new_size > MAX_BLOCK_BYTES || held > MAX_SCRIPT_BYTES + MARGIN_BYTES;
    if (growth > 0 && limit->counting && too_much) return NULL;
    void *result = limit->allocate(limit->allocator, block, old_size, new_size);
    if (growth < 0 || (result && limit->counting)) limit->held = held > 0 ? held : 0;
    return result;
}

void memory_limit_begin(MemoryLimit *limit, lua_State *L) {
    /* What was collected meanwhile went uncounted. */
    ptrdiff_t heap = (ptrdiff_t)lua_gc(L, LUA_GCCOUNT) << 10;
    if (heap > 0 && limit->held > heap) limit->held = heap;
    if (!memory_limit_is_exceeded(limit)) limit->found = 0;
    limit->allocate = lua_getallocf(L, &limit->allocator);
}

static bool stops_a_script(const MemoryLimit *limit, lua_State *L) {
    if (!lua_checkstack(L, 1)) return false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, limit->reviewer);
    bool stopped = lua_pcall(L, 0, 1, 0) == LUA_OK && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return stopped;
}

void memory_limit_enforce(MemoryLimit *limit, lua_State *L) {
    if (limit->held < limit->found + BYTES_BETWEEN_REVIEWS) return;
    /* A world that is garbage has a finaliser, and so outlives one collection. */
    for (int i = 0; i < 2 && memory_limit_is_exceeded(limit); i++) lua_gc(L, LUA_GCCOLLECT);
    limit->found = limit->held;
    if (memory_limit_is_exceeded(limit) && stops_a_script(limit, L)) memory_limit_reset(limit);
}

void memory_limit_reset(MemoryLimit *limit) {
    if (limit->held > MAX_SCRIPT_BYTES - MARGIN_BYTES)
        limit->held = MAX_SCRIPT_BYTES - MARGIN_BYTES;
    limit->found = 0;
}
