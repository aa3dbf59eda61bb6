/* Counts the surfaces of a mesh that a ray crosses, in the mesh's coordinates. */
#pragma once

#include "collision/space.h"

/* In metres: faces that are this close along a ray are crossed together. */
#define SAME_PLACE 1e-3f

typedef struct Crossings {
    int count;      /* one more than the most that were asked for, if there are more */
    int winding;    /* how many more surfaces face along the ray than against it */
    bool two_sided; /* each of them faces both ways */
} Crossings;

Crossings mesh_crossings(const Space *space, const Mesh *mesh, Point origin, vec3s direction,
                         float distance, int max_count);
