/* Which bodies a query meets. */
#pragma once

#include "collision/shapes/body.h"

/* A face of a one-way body is a top if its normal has this much along up: a slope of 65 degrees.
 * That is steeper than most characters can walk, and gentler than the sides of a tilted slab. */
#define ONE_WAY_MIN_UP 0.4226f

typedef struct Filter {
    uint32_t layers; /* a mask */
    bool solids, triggers;
    bool settled; /* meets bodies where they were when the space last settled */
    BodyId ignored, also_ignored;
    /* A ray passes through one-way bodies for this far. */
    float one_way_start;
    /* If set, a ray or a capsule hits only the tops of one-way bodies, and only from above, and
     * overlaps leave them out. Otherwise they are as any other body. */
    const vec3s *gravity;
} Filter;

static inline bool admits_body(const Filter *filter, const Body *body) {
    return body->layer & filter->layers && body->id != filter->ignored &&
           body->id != filter->also_ignored;
}
