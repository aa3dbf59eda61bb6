/* Carries a humanoid's steps over to other legs. Angles alone would not do: a longer shin or foot
 * would slide, float or sink. */
#pragma once

#include "import/humanoid/drivers.h"

typedef struct LegPair {
    const Physique *target, *source;
    float scale;         /* the target's legs over the source's */
    vec3s bones[2][3];   /* of the target: to its thigh, shin and foot, in the reference pose */
    vec3s source_origin; /* the point on the source's ground that is the target's origin */
} LegPair;

LegPair leg_pair_make(const Physique *target, const Physique *source, const Drivers *drivers);

/* Corrects the turns of the legs, so that whatever part of a sole is on the ground
 * moves as the source's does. Returns where the target's hips then are. */
vec3s leg_pair_solve(const LegPair *pair, const mat4s *source_matrices, versors *turns);
