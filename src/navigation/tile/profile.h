/* What a navmesh depends on besides the bodies. Characters with equal profiles share one. */
#pragma once

#include <stdint.h>

/* Stands among a polygon's layers, as no layer has this bit, for ground that the character may well
 * fail to cross. Paths keep off it where they can. */
#define NAV_ROUGH 0x80000000u

typedef struct NavProfile {
    float radius, height, step_height; /* metres */
    float min_floor_y;                 /* the cosine of max_slope */
    uint32_t solid_layers;
    uint32_t costed_layers; /* floors and triggers on these get polygons of their own */
} NavProfile;
