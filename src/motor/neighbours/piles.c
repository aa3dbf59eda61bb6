#include "motor/neighbours/piles.h"

#include "math/exact.h"

#include <xxhash.h>

/* This many characters in one cell are a pile. With fewer in each, one has a bounded number of
 * neighbours. */
#define PILE_SIZE 4

/* Characters of about one size share a grid of cubes. A cube's side is the power of two just below
 * their radius, so that any two in one cube overlap. */
static uint64_t cell_key(const Motor *motor) {
    const Capsule *capsule = &motor->shape.capsules[0];
    Point centre = point_add(motor->position, axes_apply(&motor->axes, capsule->a));
    int exponent = ilogbf(capsule->radius);
    const int64_t cell[] = {exponent, (int64_t)floor(ldexp(centre.x, -exponent)),
                            (int64_t)floor(ldexp(centre.y, -exponent)),
                            (int64_t)floor(ldexp(centre.z, -exponent))};
    return XXH3_64bits(cell, sizeof cell);
}

bool piles_find(Piles *piles) {
    Motor *const *motors = piles->candidates.items;
    size_t count = piles->candidates.count;
    Map *counts = &piles->counts;
    bool had_memory = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = cell_key(motors[i]);
        had_memory &= map_set(counts, key, map_get(counts, key) + 1);
    }
    for (size_t i = 0; i < count; i++) {
        bool piled = map_get(counts, cell_key(motors[i])) >= PILE_SIZE;
        motors[i]->overlap = piled ? OVERLAP_PILED : OVERLAP_NONE;
    }
    /* Clearing the whole map would cost as much as the largest pile that there has ever been. */
    for (size_t i = 0; i < count; i++) map_set(counts, cell_key(motors[i]), 0);
    return had_memory;
}

/* Ids are spread evenly over a disc, so a pile grows as a disc of even density. The fraction of
 * each multiple of the square root of 2 gives a radius that is unrelated to the angle. */
vec3s pile_scatter(const Motor *motor) {
    SinCos heading = sincos_degrees(motor->id * GOLDEN_ANGLE);
    double turns = motor->id * sqrt(2), radius = sqrt(turns - floor(turns));
    vec3s way = vec3_of((float)(radius * heading.cos), 0, (float)(radius * heading.sin));
    return rotate(motor->frame, way);
}

void piles_free(Piles *piles) {
    memory_free(piles->candidates.items);
    map_free(&piles->counts);
}
