/* Finds a mesh's leaves in a character's cache, all of them at once, by bounds of one byte. */
#pragma once

#include "collision/kernels/cache_bounds.h"
#include "collision/kernels/region_walk.h"

#define CACHE_CELLS 255.0f

WIDE Region aabb_region(Aabb aabb) {
    return (Region){float4_to_vec3(aabb.low), float4_to_vec3(aabb.high)};
}

/* The cells are cubes. */
WIDE float cells_per_metre(const LeafCache *cache) {
    return CACHE_CELLS / glms_vec3_max(glms_vec3_sub(cache->covered.high, cache->covered.low));
}

/* For a place that the cache covers. */
WIDE simde__m128i cells_at(const LeafCache *cache, float scale, Float4 place) {
    return simde_mm_cvttps_epi32((place - float4_load(&cache->covered.low)) * scale);
}

static void leaf_cache_fill(LeafCache *cache, const Mesh *mesh, const CacheRequest *request) {
    Aabb box = cache_bounds_reset(&cache->covered, CACHED_LEAVES, request);
    float scale = cells_per_metre(cache);
    cache->mesh = mesh->hash;
    RegionWalk walk;
    region_walk_start(&walk, mesh, aabb_region(box));
    for (uint32_t leaf; (leaf = region_walk_next(&walk)) != NO_LEAF;) {
        uint32_t slot = cache->covered.count++;
        if (slot == CACHED_LEAVES) return;
        cache->leaves[slot] = leaf;
        for (int side = 0; side < 2; side++) {
            const float(*bounds)[LANES] = walk.path[walk.depth].node->bounds[side];
            Float4 corner = {bounds[0][walk.lane], bounds[1][walk.lane], bounds[2][walk.lane], 0};
            int32_t cells[FLOAT4_LANES];
            simde_mm_storeu_si128(
                cells, cells_at(cache, scale, float4_min(float4_max(corner, box.low), box.high)));
            for (int axis = 0; axis < 3; axis++)
                cache->cells[side][axis][slot] = (uint8_t)cells[axis];
        }
    }
}

typedef simde__m256i Bytes;

/* For each slot: whole cells that lie between its leaf and a box along an axis, up to 127. */
WIDE Bytes cells_between(const LeafCache *cache, Bytes from, Bytes to, int axis) {
    Bytes lane = simde_mm256_set1_epi8((int8_t)(4 * axis));
    Bytes apart = simde_mm256_subs_epu8(simde_mm256_loadu_si256(cache->cells[0][axis]),
                                        simde_mm256_shuffle_epi8(to, lane)) |
                  simde_mm256_subs_epu8(simde_mm256_shuffle_epi8(from, lane),
                                        simde_mm256_loadu_si256(cache->cells[1][axis]));
    return simde_mm256_min_epu8(simde_mm256_subs_epu8(apart, simde_mm256_set1_epi8(1)),
                                simde_mm256_set1_epi8(INT8_MAX));
}

/* Takes pairs of bytes, and gives 16 bits that are set where all four squares come to more. */
WIDE Bytes exceeds(Bytes first, Bytes second, Bytes limit) {
    Bytes squared = simde_mm256_adds_epi16(simde_mm256_maddubs_epi16(first, first),
                                           simde_mm256_maddubs_epi16(second, second));
    return simde_mm256_cmpgt_epi16(squared, limit);
}

/* A bit for each slot whose leaf may be within a distance of a box. The cache covers all that. */
WIDE unsigned leaf_cache_find(const LeafCache *cache, Aabb box, float distance) {
    float scale = cells_per_metre(cache), cells = distance * scale + 0.1f;
    Bytes from = simde_mm256_broadcastsi128_si256(cells_at(cache, scale, box.low));
    Bytes to = simde_mm256_broadcastsi128_si256(cells_at(cache, scale, box.high));
    Bytes x = cells_between(cache, from, to, 0), y = cells_between(cache, from, to, 1),
          z = cells_between(cache, from, to, 2), none = simde_mm256_setzero_si256();
    Bytes limit = simde_mm256_set1_epi16((int16_t)(cells * cells));
    Bytes far = simde_mm256_packs_epi16(
        exceeds(simde_mm256_unpacklo_epi8(x, y), simde_mm256_unpacklo_epi8(z, none), limit),
        exceeds(simde_mm256_unpackhi_epi8(x, y), simde_mm256_unpackhi_epi8(z, none), limit));
    return ~(unsigned)simde_mm256_movemask_epi8(far) & ((1u << cache->covered.count) - 1);
}
