/* What characters do to dynamic bodies, for whichever engine simulates those. */
#pragma once

#include "base/array.h"
#include "collision/shapes/body.h"

/* The sum for one body over one tick, in the world's axes. */
typedef struct BodyImpulse {
    BodyId body;
    vec3s linear;  /* N·s */
    vec3s angular; /* N·m·s, about the centre of mass */
    bool wakes; /* false: it is to be applied only if the body is awake, and lets it fall asleep */
    bool held;  /* the body has been stopped short of the pose that it was given */
} BodyImpulse;

/* In order of body. */
typedef ARRAY(BodyImpulse) BodyImpulses;
