/* What triangles do not cover: round shapes, and the insides of boxes and hulls. */
#pragma once

#include "collision/shapes/capsule.h"
#include "collision/shapes/contact.h"
#include "collision/shapes/round.h"

/* A convex body, and a query's frame in its coordinates. Shapes and results are in that frame. */
typedef struct Solid {
    const Body *body;
    Frame view;
} Solid;

/* The functions below give how many contacts they wrote. A cylinder's rim gives two at one point,
 * as a box's edge does: one for each `face`, and first the one that is nearer to the normal. A box
 * or a hull gives none unless the shape's centre is inside it. */
#define SOLID_MAX_CONTACTS 2

/* As nearby_planes. */
int solid_planes(const Solid *solid, const Capsule *capsule, float max_separation,
                 Contact contacts[SOLID_MAX_CONTACTS]);

/* As nearby_cast_down. Only round shapes give any. */
int solid_cast_down(const Solid *solid, vec3s center, float radius, float min_distance,
                    float max_distance, Contact contacts[SOLID_MAX_CONTACTS]);

/* As nearby_sweep. A shape whose centre starts inside touches at once, whichever way it moves. */
int solid_sweep(const Solid *solid, const Capsule *capsule, vec3s direction, float distance,
                Contact contacts[SOLID_MAX_CONTACTS]);

/* The same for a box that is centred on the frame, and has its axes. */
int solid_sweep_box(const Solid *solid, vec3s half_size, vec3s direction, float distance,
                    Contact contacts[SOLID_MAX_CONTACTS]);

/* For rays, in the body's coordinates. One that starts on the surface is inside if it heads in. */
typedef enum RayResult {
    RAY_MISSES,
    RAY_HITS,
    RAY_STARTS_INSIDE,
    RAY_STARTS_OUTSIDE, /* of a box or a hull, whose triangles then decide */
} RayResult;

RayResult polyhedron_ray(const Body *body, Point origin, vec3s direction);

/* `*distance` is the limit. RAY_HITS sets it, and sets a normal of any length. */
RayResult round_ray(const Body *body, Point origin, vec3s direction, float *distance,
                    Point *normal);
