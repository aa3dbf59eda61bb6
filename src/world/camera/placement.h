/* What the stages of avoidance share, in one tick's work on one camera. */
#pragma once

#include "world/camera/sight.h"

#define BRUSHING 0.2f /* metres; what is this near the eye is in its way, however thin */

typedef struct Placement {
    Character *character;
    Avoidance *state;
    Sight sight;
    float dt;
    versors look;
    vec3s view_arm;  /* from the pivot to where the view put the eye */
    vec3s arm;       /* and to the wanted eye, which is that one after any peek */
    vec3s direction; /* from the head to the wanted eye */
    float wanted;    /* that line's length */
    Clearance clearance;
} Placement;

static inline Point on_line(const Placement *placement, float length) {
    return point_along(placement->sight.head, placement->direction, length);
}

static inline void set_length(Placement *placement, float length) {
    placement->state->length = length;
    placement->state->pulled_in = length < placement->wanted;
}

static inline float distance_between(Point a, Point b) {
    return glms_vec3_norm(point_offset(a, b));
}
