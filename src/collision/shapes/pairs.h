/* How capsules stand to each other. */
#pragma once

#include "collision/shapes/capsule.h"

/* Each vector has a number after it, so that the two are one load or store. */
typedef struct Separation {
    vec3s normal; /* toward the first; zero where their axes meet */
    float separation;
    vec3s point; /* on the second */
    float axis;  /* how far the first one's axis stands along the normal, at its nearer end */
} Separation;

typedef struct CapsulePair {
    Float4 offset; /* of the origin that the second is given from */
    const Capsule *first, *second;
    uint32_t first_label, second_label; /* the caller's own */
    Separation apart;
} CapsulePair;
