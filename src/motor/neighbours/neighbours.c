#include "motor/neighbours/neighbours.h"

#include <stdlib.h>

#define MAX_PAIRS_PER_HIT (MOTOR_MAX_CAPSULES * MOTOR_MAX_CAPSULES)

/* Writes a pair for each two capsules that may collide, and gives the place after them. */
static inline CapsulePair *add_pairs(CapsulePair *pair, const Neighbours *neighbours,
                                     const Grid *grid, GridHit hit) {
    const NeighbourQuery *query = &neighbours->queries[grid_hit_query(hit)];
    uint32_t slot = grid_hit_slot(grid, hit);
    const Proxy *self = query->self, *other = grid_proxy(grid, slot);
    pair->offset = float4_of(point_offset(self->position, other->position)) - query->at;
    pair->first = self->capsules, pair->second = other->capsules;
    pair->first_label = grid_hit_query(hit), pair->second_label = slot;
    if (self->simple && other->simple && self->id != other->id) return pair + 1;
    if (!proxies_collide(self, other)) return pair;
    const CapsulePair firsts = *pair;
    for (int i = 0; i < self->capsule_count; i++) {
        for (int j = 0; j < other->capsule_count; j++, pair++) {
            *pair = firsts;
            pair->first += i, pair->second += j;
        }
    }
    return pair;
}

/* Slots are in order of id. */
static int compare_pairs(const void *left, const void *right) {
    const CapsulePair *a = left, *b = right;
    if (a->first_label != b->first_label) return a->first_label < b->first_label ? -1 : 1;
    if (a->second_label != b->second_label) return a->second_label < b->second_label ? -1 : 1;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count) {
    const GridHits *hits = &neighbours->hits;
    neighbours->pairs.count = 0;
    count = grid_query(grid, neighbours->grid_queries, count, &neighbours->hits);
    if (hits->count == 0) return count;
    if (!array_reserve(&neighbours->pairs, hits->count * MAX_PAIRS_PER_HIT)) return 0;
    CapsulePair *pairs = neighbours->pairs.items, *end = pairs;
    for (const GridHit *hit = hits->items, *last = hit + hits->count; hit < last; hit++)
        end = add_pairs(end, neighbours, grid, *hit);
    neighbours->pairs.count = (size_t)(end - pairs);
    /* The order of a live grid's indices depends on when it was built, and no result may. */
    if (grid->state == GRID_LIVE)
        qsort(pairs, neighbours->pairs.count, sizeof *pairs, compare_pairs);
    space_measure_pairs(space, pairs, neighbours->pairs.count);
    return count;
}

void neighbours_free(Neighbours *neighbours) {
    memory_free(neighbours->pairs.items);
    memory_free(neighbours->hits.items);
}
