/* How fast a walk cycle is played for the speed that the character has. Stride warping, which is
 * only drawn, makes up the rest. */
#pragma once

#include "animation/animator/mix.h"

/* The ground along the way that a character is going. */
typedef struct Incline {
    float grade; /* metres up or down for each metre on the level; not negative */
    float tread; /* metres from one stair to the next; 0 on a slope */
} Incline;

/* What a state remembers of how it is being played. */
typedef struct Cadence {
    Incline stairs;       /* the last that it met, */
    float stair_distance; /* which count for this many more metres */
    bool is_reversed;     /* it plays backward, as the character is going against its clips */
} Cadence;

typedef struct Pace {
    float speed;    /* m/s */
    vec2s velocity; /* right and forward */
    Incline incline;
    float dt;
} Pace;

/* Four legs take a slope with the whole body, and hooves fit any stair. */
static inline bool animator_fits_inclines(const Animator *animator) {
    return animator->ik && animator->warping.stride && animator->leg_count == 2;
}

/* What to multiply the rate of a mix by. It is negative for a mix that plays backward. `is_cycle`
 * is for one that loops with its feet placed, which alone is warped. */
float cadence_rate(Cadence *cadence, const Animator *animator, const Mix *mix, bool is_cycle,
                   const Pace *pace);
