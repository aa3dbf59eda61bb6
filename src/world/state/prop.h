/* A prop is a dynamic body that Gait has simulated for itself, and not a host's engine. This is all
 * that one tick of that leaves for the next, besides the bodies. */
#pragma once

#include "collision/shapes/body.h"

#define MAX_PROPS 100000
#define MAX_IMPULSE 1e12      /* N·s, or N·m·s */
#define MAX_DAMPING 1000      /* a second */
#define PROP_MAX_SPEED 500.0f /* m/s */
#define PROP_MAX_SPIN 400.0f  /* rad/s: a marble that rolls at a run */

static inline bool body_is_prop(const Body *body) { return body_is_dynamic(body) && !body->hosted; }

/* The impulse at one point of contact. It is only the solver's first guess for the next tick, but
 * without one a stack would sag and never come to rest. */
typedef struct PropContact {
    BodyId other;
    uint32_t triangle;        /* of the other, if it has any */
    vec3s point, other_point; /* in each one's frame, from its centre of mass */
    vec3s impulse;            /* along the normal, and two tangents */
} PropContact;

typedef struct PropTouch {
    BodyId other;
    bool is_trigger;
} PropTouch;

typedef struct PropState {
    Pose rest;       /* where it has stayed, */
    float rest_time; /* and for how many seconds */
    /* What characters gave it on the tick `push_tick`, for the next one. */
    vec3s push, angular_push;
    int64_t push_tick;
    ARRAY(PropContact) contacts; /* of two props, the later has theirs */
    ARRAY(PropTouch) touches;    /* in order of id */
    uint32_t member;             /* scratch */
} PropState;

extern const FieldTable prop_fields, prop_contact_fields, prop_touch_fields;

void prop_destroy(PropState *prop);
