/* Which bodies a query meets. */
#pragma once

#include "collision/shapes/body.h"

typedef struct Filter {
    uint32_t layers; /* a mask */
    bool solids, triggers;
    bool settled; /* meets bodies where they were when the space last settled */
    BodyId ignored, also_ignored;
} Filter;

static inline bool admits_body(const Filter *filter, const Body *body) {
    return body->layer & filter->layers && body->id != filter->ignored &&
           body->id != filter->also_ignored;
}
