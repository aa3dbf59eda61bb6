/* A humanoid's reference pose, and its measurements in that pose. */
#pragma once

#include "import/humanoid/posture.h"

/* The points are from the ankle, in the reference pose. */
typedef struct Foot {
    vec3s heel, tip;       /* the ends of the sole */
    vec3s ball;            /* the toe joint, or else the tip */
    float standing_height; /* of the ankle in the model's own clips, with the foot flat on the
                              ground */
} Foot;

typedef struct Physique {
    Figure figure;      /* at rest */
    versors *reference; /* as Humanoid's, but for every joint of the skeleton */
    float leg_length, hip_width;
    float arm_splay; /* degrees out from hanging straight at which its arms clear its sides */
    Foot feet[2];
    bool floor_is_estimated; /* from its clips, whose feet then dip a little below it */
} Physique;

/* Of a humanoid that is connected. False when memory runs out. Either way, physique_free must
 * follow. */
bool physique_measure(Physique *physique, const Importer *importer);
void physique_free(Physique *physique);
