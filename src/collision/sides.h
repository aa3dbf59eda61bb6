/* Counts the surfaces of a mesh that a ray crosses. */
#pragma once

#include "collision/space.h"

/* In metres: faces that are this close along a ray are crossed together. */
#define CROSSING_TOLERANCE 1e-3f

typedef struct Crossings {
    int count;      /* one more than the most that were asked for, if there are more */
    int winding;    /* how many more surfaces face along the ray than against it */
    bool two_sided; /* each of them faces both ways */
} Crossings;

/* In the mesh's coordinates. */
Crossings mesh_crossings(const Space *space, const Mesh *mesh, Point origin, vec3s direction,
                         float distance, int max_count);

/* These two are for one body that has a `mesh`, and is taken to be at `pose`. The first is whether
 * a ray meets it. The second is whether the ray ends on another side of its surfaces than it began,
 * as one does that leaves a closed mesh, but not one that goes in and out again. */
bool space_ray_meets(const Space *space, const Body *body, const Pose *pose, Point origin,
                     vec3s direction);
bool space_ray_changes_side(const Space *space, const Body *body, const Pose *pose, Point origin,
                            vec3s direction, float distance);
