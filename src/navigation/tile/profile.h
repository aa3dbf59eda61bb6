/* What a navmesh depends on besides the bodies. Characters with equal profiles share one. */
#pragma once

#include <stdint.h>

typedef struct NavProfile {
    float radius, height, step_height; /* metres */
    float min_floor_y;                 /* the cosine of max_slope */
    uint32_t solid_layers;
    uint32_t costed_layers; /* floors and triggers on these get polygons of their own */
} NavProfile;
