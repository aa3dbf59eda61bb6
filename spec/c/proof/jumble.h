/* Bodies of every kind thrown together at random, with the oracle's view of them. */
#pragma once

#include "collision/query.h"
#include "dice.h"
#include "oracle.h"

#define JUMBLE_BODIES 21 /* three of each shape */

typedef struct Jumble {
    Dice dice;
    Point center;
    Space *space;
    Surface surfaces[JUMBLE_BODIES];
} Jumble;

#define EVERYTHING ((Filter){.layers = UINT32_MAX, .solids = true})

/* By seed, it lies far from the origin, has meshes far from their own, or has vast shapes. */
Jumble jumble_create(uint64_t seed);
void jumble_destroy(Jumble *jumble);

Point jumble_point(Jumble *jumble);
/* Upright, leaning, or a sphere. */
Capsule jumble_capsule(Jumble *jumble);

/* From a capsule's surface to one body's, or to the nearest if `body` is 0. At most `limit`. */
double jumble_gap(const Jumble *jumble, BodyId body, Point origin, Capsule capsule, double limit);

/* From a list of corners, three for each triangle. */
Mesh *mesh_of_corners(const vec3s *corners, size_t triangle_count);
