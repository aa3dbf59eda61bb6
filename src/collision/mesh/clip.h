/* Cuts a triangle down to the part of it that a query needs. */
#pragma once

#include "collision/mesh/mesh_tree.h"

/* A box, and where to write triangles, less `origin`. */
typedef struct Clip {
    vec3s low, high, origin;
    Leaf *pieces;
} Clip;

/* Writes small triangles that are the same as a large one within the box, working in doubles. Gives
 * how many, which is fewer than LANES. */
int clip_triangle(const Leaf *leaf, int lane, const Clip *clip);

/* The middle of the part of a triangle that touches a box about the origin, or comes nearest. */
vec3s clipped_center(const vec3s corners[3], vec3s half_size);
