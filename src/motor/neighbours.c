#include "motor/neighbours.h"

#include <stdlib.h>

#define MOST_PAIRS_OF_TWO (MOTOR_MAX_CAPSULES * MOTOR_MAX_CAPSULES)

/* Gives the place after the pairs that it writes. */
static inline CapsulePair *pair_up(const Seeker *seeker, uint32_t label, const Occupant *other,
                                   CapsulePair *pair) {
    const Occupant *self = seeker->self;
    pair->offset = quad_of(point_offset(self->position, other->position)) - seeker->at;
    pair->first = self->capsules, pair->second = other->capsules;
    pair->first_label = label, pair->second_label = other->id;
    uint32_t count = self->count * other->count;
    for (uint32_t i = 1; i < count; i++) {
        pair[i] = pair[0];
        pair[i].first += i / other->count, pair[i].second += i % other->count;
    }
    return pair + count;
}

size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count) {
    const Finds *finds = &neighbours->finds;
    neighbours->pairs.count = 0;
    count = grid_find(grid, neighbours->searches, count, &neighbours->finds);
    if (finds->count == 0) return count;
    if (!array_reserve(&neighbours->pairs, finds->count * MOST_PAIRS_OF_TWO)) return 0;
    CapsulePair *end = neighbours->pairs.items;
    for (const Find *find = finds->items, *last = find + finds->count; find < last; find++) {
        const Seeker *seeker = &neighbours->seekers[find_search(*find)];
        const Occupant *other = grid_occupant(grid, *find);
        if (occupants_collide(seeker->self, other))
            end = pair_up(seeker, find_search(*find), other, end);
    }
    neighbours->pairs.count = (size_t)(end - neighbours->pairs.items);
    space_measure_pairs(space, neighbours->pairs.items, neighbours->pairs.count);
    return count;
}

void neighbours_free(Neighbours *neighbours) {
    free(neighbours->pairs.items);
    free(neighbours->finds.items);
}
