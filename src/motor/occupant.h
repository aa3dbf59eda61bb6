/* What the other characters need to know of one. */
#pragma once

#include "math/quad.h"
#include "motor/motor.h"

/* A box along the world's axes. The last lanes mean nothing. */
typedef struct Extent {
    Quad low, high;
} Extent;

typedef struct Occupant {
    Extent extent; /* round its capsules, from `position` */
    Point position;
    const Motor *motor;
    CharacterId id, ignored, mount;
    bool collides;
    uint32_t count;
    Capsule capsules[MOTOR_MAX_CAPSULES]; /* turned as in the world, from `position` */
} Occupant;

static inline Extent extent_grown(Extent extent, Quad by) {
    return (Extent){extent.low - by, extent.high + by};
}

static inline Extent capsule_extent(Capsule capsule) {
    Quad a = quad_of(capsule.a), b = quad_of(capsule.b);
    return extent_grown((Extent){quad_min(a, b), quad_max(a, b)}, quad_fill(capsule.radius));
}

static inline bool motor_collides_with_characters(const Motor *motor) {
    return motor->params.collide_characters && motor->params.use_collision;
}

void occupant_set(Occupant *occupant, const Motor *motor);

static inline bool occupants_collide(const Occupant *a, const Occupant *b) {
    return a->id != b->id && a->collides && b->collides && a->ignored != b->id &&
           a->mount != b->id && b->ignored != a->id && b->mount != a->id;
}
