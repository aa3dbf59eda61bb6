/* Rays, sweeps and overlaps against a world's bodies and characters. */
#pragma once

#include "world/state/world.h"

typedef struct WorldQuery {
    Point origin;
    Capsule capsule; /* from there; with no radius, a ray */
    Filter filter;
    bool characters;
    CharacterId ignored;
    CharacterId seen_by; /* on a server: the query meets things where that one's client saw them */
} WorldQuery;

/* Without `characters` and `seen_by` they change nothing, so many threads may run them at once. */
bool world_cast(World *world, const WorldQuery *query, vec3s direction, float distance, Hit *hit);

/* A box about the query's origin, instead of its capsule. */
typedef struct CastBox {
    vec3s half_size;
    versors rotation;
} CastBox;

bool world_cast_box(World *world, const WorldQuery *query, CastBox box, vec3s direction,
                    float distance, Hit *hit);

/* Writes up to `capacity`, and returns how many there are. */
size_t world_overlap(World *world, const WorldQuery *query, Hit *hits, size_t capacity);
