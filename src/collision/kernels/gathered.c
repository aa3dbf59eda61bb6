#include "collision/kernels/gathered.h"

#include <string.h>

bool nearby_grow(Nearby *nearby) {
    size_t capacity = 2 * nearby->pack_capacity + 8;
    Pack *packs = memory_alloc_aligned(sizeof(float[LANES]), capacity * sizeof *packs);
    if (!packs) return false;
    memset(packs, 0, capacity * sizeof *packs);
    if (nearby->packs) memcpy(packs, nearby->packs, nearby->pack_capacity * sizeof *packs);
    memory_free_aligned(nearby->packs);
    nearby->packs = packs;
    nearby->pack_capacity = capacity;
    return true;
}
