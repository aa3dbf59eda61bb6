/* The ground, as the feet find it.
 *
 * All places in this folder are in the ground frame: the character's own, but with +Y against
 * gravity where the character leans into a slope. */
#pragma once

#include "collision/query.h"
#include "math/rotation.h"

#define UP vec3_of(0, 1, 0)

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
    vec3s point, normal;
    bool found;
    bool moves; /* other than with the character's platform */
} GroundSample;

static inline vec3s level_part(vec3s v) { return vec3_of(v.x, 0, v.z); }

static inline float level_distance(vec3s a, vec3s b) {
    return glms_vec3_norm(level_part(glms_vec3_sub(a, b)));
}

/* A quarter turn to the left, seen from above: from a foot's right to its forward. */
static inline vec3s left_of(vec3s v) { return vec3_of(v.z, 0, -v.x); }

/* The height at `at` of the plane through `point`. */
static inline float plane_height(vec3s point, vec3s normal, vec3s at) {
    return point.y - (normal.x * (at.x - point.x) + normal.z * (at.z - point.z)) / normal.y;
}

/* What can be stood on straight above or below `near`. Where there is nothing, the sample is level
 * ground at `near`. */
GroundSample ground_sample(const FootGround *ground, vec3s near);

/* The first surface on the line between two points. */
GroundSample ground_cast(const FootGround *ground, vec3s from, vec3s to);

/* The edge of a step: where the line from `low` toward `high` meets the riser just under the height
 * of `high`, which is above any recess under a nosing. Its normal is level. */
GroundSample ground_find_edge(const FootGround *ground, vec3s low, vec3s high);
