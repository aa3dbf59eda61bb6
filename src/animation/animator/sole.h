/* The underside of a foot, as some vertices of the rig's skin. */
#pragma once

#include "animation/rig/skeleton.h"
#include "math/float4.h"

#define SOLE_MAX_POINTS 32
#define SOLE_MAX_JOINTS 4
#define SKIN_INFLUENCES 4

/* A vertex of the skin at rest, in the model's frame. Its heaviest joint comes first. */
typedef struct SkinPoint {
    vec3s position;
    int32_t joints[SKIN_INFLUENCES];
    float weights[SKIN_INFLUENCES];
} SkinPoint;

typedef ARRAY(SkinPoint) SkinPoints;

/* One joint's share of each point: its place in the joint's frame times its weight, and that
 * weight. */
typedef struct SoleShare {
    float x[SOLE_MAX_POINTS], y[SOLE_MAX_POINTS], z[SOLE_MAX_POINTS], w[SOLE_MAX_POINTS];
} SoleShare;

typedef struct Sole {
    int32_t joint_count;
    int32_t joints[SOLE_MAX_JOINTS]; /* the first is the ankle */
    int32_t shin; /* the place among those of one that is above the foot, or 0 for none */
    SoleShare shares[SOLE_MAX_JOINTS]; /* the last point is repeated, to fill them */
    Float4 centre[SOLE_MAX_JOINTS];    /* the shares of a point half-way from heel to tip */
    vec3s right;                       /* at rest, in the ankle's frame */
    vec3s home;                        /* on the ground under its centre, at rest */
    float half_length, half_width;
} Sole;

/* `rest` has each joint's matrix at rest. `skin` is reordered. A foot with no skin is given a sole
 * under its joints. */
void sole_measure(Sole *sole, const Skeleton *skeleton, const mat4s *rest, SkinPoints *skin,
                  int32_t ankle, int32_t toe, float leg_length);
