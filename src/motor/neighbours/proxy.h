/* What the other characters need to know of one. */
#pragma once

#include "math/extent.h"
#include "motor/state/state.h"

typedef struct Proxy {
    Extent extent; /* round its capsules, from `position` */
    const Motor *motor;
    CharacterId ignored, mount;
    Point position;
    CharacterId id;
    uint16_t count;
    bool collides : 1;
    bool frozen : 1; /* in a live grid: it is taking a tick, and is seen as it stood before */
    bool plain;      /* it has one capsule, and makes no exception in whom it collides with */
    Capsule capsules[MOTOR_MAX_CAPSULES]; /* turned as in the world, from `position` */
} Proxy;

static inline Extent capsule_extent(Capsule capsule) {
    Extent axis = extent_merge(extent_at(quad_of(capsule.a)), extent_at(quad_of(capsule.b)));
    return extent_grown(axis, quad_fill(capsule.radius));
}

void proxy_set(Proxy *proxy, const Motor *motor);

static inline bool proxies_collide(const Proxy *a, const Proxy *b) {
    return a->id != b->id && a->collides && b->collides && a->ignored != b->id &&
           a->mount != b->id && b->ignored != a->id && b->mount != a->id;
}
