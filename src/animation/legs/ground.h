/* The ground, as the feet find it.
 *
 * All places in this folder are in the ground frame: the character's own, but with +Y against
 * gravity where the character leans into a slope. */
#pragma once

#include "collision/query.h"
#include "math/vec3a.h"

#define UP vec3a_of(0, 1, 0)

typedef struct FootGround {
    const Space *space;
    Filter filter;
    float one_way_reach; /* metres above the ground up to which a foot finds one-way bodies */
    float reach;         /* metres above and below where it expects ground that a foot searches */
    float step_height;   /* metres; anything higher is a wall */
    Pose pose;           /* of the ground frame, in the world */
    BodyId carrier;      /* the moving body that the character stands on, if any */
} FootGround;

typedef struct GroundSample {
    Vec3A point, normal;
    bool found;
    bool moves; /* other than with the character's platform */
} GroundSample;

static inline Vec3A level_part(Vec3A v) { return v * vec3a_of(1, 0, 1); }

static inline float level_distance(Vec3A a, Vec3A b) { return vec3a_length(level_part(a - b)); }

static inline bool is_further_than(Vec3A a, Vec3A b, float metres) {
    return vec3a_length2(level_part(a - b)) > metres * metres;
}

/* A quarter turn to the left, seen from above: from a foot's right to its forward. */
static inline Vec3A left_of(Vec3A v) { return SWIZZLE(v, Z, Y, X, W) * vec3a_of(1, 0, -1); }

/* The height at `at` of the plane through `point`. */
static inline float plane_height(Vec3A point, Vec3A normal, Vec3A at) {
    return point[Y] - (normal[X] * (at[X] - point[X]) + normal[Z] * (at[Z] - point[Z])) / normal[Y];
}

/* What can be stood on straight above or below `near`. Where there is nothing, the sample is level
 * ground at `near`. */
GroundSample ground_sample(const FootGround *ground, Vec3A near);

/* The first surface on the line between two points. */
GroundSample ground_cast(const FootGround *ground, Vec3A from, Vec3A to);

/* The edge of a step: where the line from `low` toward `high` meets the riser just under the height
 * of `high`, which is above any recess under a nosing. Its normal is level. */
GroundSample ground_find_edge(const FootGround *ground, Vec3A low, Vec3A high);
