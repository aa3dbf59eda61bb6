/* Which surfaces of a one-way body a query meets. Everything here is in the body's coordinates. */
#pragma once

#include "collision/kernels/kernels.h"
#include "collision/tree/search.h"

/* For a filter that has a `gravity`. */
static inline vec3s filtered_up(const Filter *filter, const Entry *entry) {
    BodyPlacement storage;
    return placement_local_direction(filtered_placement(filter, entry, &storage),
                                     glms_vec3_negate(*filter->gravity));
}

/* Whether the side of a triangle that faces up is inside the body. */
bool entry_is_underside(const Space *space, const Entry *entry, uint32_t triangle, vec3s up);

/* A capsule's first touch of a top that it starts above. */
bool one_way_sweep(const Space *space, const Entry *entry, MeshSweep sweep, vec3s up,
                   Contact *contact);
