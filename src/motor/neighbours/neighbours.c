#include "motor/neighbours/neighbours.h"

#define MOST_PAIRS_OF_TWO (MOTOR_MAX_CAPSULES * MOTOR_MAX_CAPSULES)

/* Of the first capsule of each. */
static inline void set_pair(CapsulePair *pair, const NeighbourQuery *query, uint32_t label,
                            const Proxy *other) {
    pair->offset = quad_of(point_offset(query->self->position, other->position)) - query->at;
    pair->first = query->self->capsules, pair->second = other->capsules;
    pair->first_label = label, pair->second_label = other->id;
}

/* Gives the place after the pairs that it writes. */
static inline CapsulePair *pair_up(CapsulePair *pair, const NeighbourQuery *query, uint32_t label,
                                   const Proxy *other) {
    const Proxy *self = query->self;
    if (self->plain && other->plain && self->id != other->id) {
        set_pair(pair, query, label, other);
        return pair + 1;
    }
    if (!proxies_collide(self, other)) return pair;
    for (int i = 0; i < self->count; i++) {
        for (int j = 0; j < other->count; j++, pair++) {
            set_pair(pair, query, label, other);
            pair->first += i, pair->second += j;
        }
    }
    return pair;
}

size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count) {
    const Finds *finds = &neighbours->finds;
    neighbours->pairs.count = 0;
    count = grid_find(grid, neighbours->searches, count, &neighbours->finds);
    if (finds->count == 0) return count;
    if (!array_reserve(&neighbours->pairs, finds->count * MOST_PAIRS_OF_TWO)) return 0;
    CapsulePair *end = neighbours->pairs.items;
    for (const Find *find = finds->items, *last = find + finds->count; find < last; find++) {
        uint32_t label = find_search(*find);
        end = pair_up(end, &neighbours->queries[label], label, grid_proxy(grid, *find));
    }
    neighbours->pairs.count = (size_t)(end - neighbours->pairs.items);
    space_measure_pairs(space, neighbours->pairs.items, neighbours->pairs.count);
    return count;
}

void neighbours_free(Neighbours *neighbours) {
    memory_free(neighbours->pairs.items);
    memory_free(neighbours->finds.items);
}
