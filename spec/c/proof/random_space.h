/* Bodies of every kind thrown together at random, with the oracle's view of them. */
#pragma once

#include "collision/query.h"
#include "oracle.h"
#include "rng.h"

#define RANDOM_SPACE_BODIES 21 /* three of each shape */

typedef struct RandomSpace {
    Rng rng;
    Point center;
    Space *space;
    Surface surfaces[RANDOM_SPACE_BODIES];
} RandomSpace;

#define EVERYTHING ((Filter){.layers = UINT32_MAX, .solids = true})

/* By seed, it lies far from the origin, has meshes far from their own, or has vast shapes. */
RandomSpace random_space_create(uint64_t seed);
void random_space_destroy(RandomSpace *fixture);

Point random_space_point(RandomSpace *fixture);
/* Upright, leaning, or a sphere. */
Capsule random_space_capsule(RandomSpace *fixture);

/* From a capsule's surface to one body's, or to the nearest if `body` is 0. At most `limit`. */
double random_space_separation(const RandomSpace *fixture, BodyId body, Point origin,
                               Capsule capsule, double limit);

/* From a list of corners, three for each triangle. */
Mesh *mesh_of_corners(const vec3s *corners, size_t triangle_count);
