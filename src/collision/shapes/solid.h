/* What triangles do not cover: spheres, and the insides of boxes. Worked in doubles, so a planet is
 * as smooth as a ball. */
#pragma once

#include "collision/shapes/capsule.h"
#include "collision/shapes/contact.h"

/* A box or sphere, and a query's frame in its coordinates. Shapes and results are in that frame. */
typedef struct Solid {
    const Body *body;
    Frame view;
} Solid;

/* As nearby_planes. For a box, false unless the capsule's centre is inside. */
bool solid_plane(const Solid *solid, Capsule capsule, Contact *contact);

/* As nearby_cast_down; false for a miss and for any box. */
bool solid_cast_down(const Solid *solid, vec3s center, float radius, Contact *contact);

/* As nearby_sweep. For a box, false unless the capsule's centre starts inside. */
bool solid_sweep(const Solid *solid, Capsule capsule, vec3s direction, float distance,
                 Contact *contact);

typedef enum RayStart { RAY_OUTSIDE, RAY_LEAVING, RAY_INSIDE } RayStart;

/* In the body's coordinates. A ray from the surface is inside if it heads in, or else leaving. */
RayStart box_ray_start(const Body *box, Point origin, vec3s direction);

/* Where a line first meets a sphere about zero, and where it leaves; either may be behind. */
bool sphere_line(double radius, Point origin, vec3s direction, double *enter, double *leave);

/* A sweep has arrived once its separation is below this, in metres. */
#define SWEEP_TOLERANCE 1e-5f
/* It is not closing on a surface unless the separation shrinks by this much for each metre. */
#define SWEEP_MIN_APPROACH 1e-5f
/* Enough for a graze, where each step only quarters the separation. */
#define SWEEP_MAX_STEPS 32
