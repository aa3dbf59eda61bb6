/* Where a sole can be put down: on one tread of a stair, clear of the riser behind it. */
#pragma once

#include "animation/animator/leg.h"
#include "animation/legs/ground.h"

/* Metres by which ground may depart from a plane and still be level with it. */
#define PLANE_TOLERANCE 0.012f

/* The edge of a tread, as seen from a footprint on it. All zero is none. */
typedef struct Nosing {
    float right, forward; /* the way out over it */
    float distance;       /* metres from the centre */
} Nosing;

typedef struct Footprint {
    Vec3A centre; /* on the ground */
    Vec3A normal, right;
    bool is_on_ground; /* rather than over a drop that the foot cannot reach */
    bool is_near_edge; /* so that it cannot be moved without being fitted again */
    bool moves;        /* as a GroundSample does */
    Nosing nosing;
} Footprint;

/* Metres by which a point is beyond its nosing. */
static inline float footprint_overhang(const Footprint *print, Vec3A point) {
    const Nosing *nosing = &print->nosing;
    Vec3A outward = print->right * nosing->right + left_of(print->right) * nosing->forward;
    return vec3a_dot(point - print->centre, outward) - nosing->distance;
}

/* Half of a sole's extent along a level unit vector. */
static inline float sole_extent(const Sole *sole, Vec3A right, Vec3A direction) {
    return sole->half_width * fabsf(vec3a_dot(right, direction)) +
           sole->half_length * fabsf(vec3a_dot(left_of(right), direction));
}

/* A sole that is lowered straight on to the ground near `centre`. */
Footprint footprint_rest(const FootGround *ground, const Leg *leg, Vec3A centre, Vec3A right);

/* The same, after moving it as little as will give it a good hold. */
Footprint footprint_fit(const FootGround *ground, const Leg *leg, Vec3A centre, Vec3A right);
