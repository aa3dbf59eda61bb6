/* A copy of what other characters need to know of one, which they may read while it moves. */
#pragma once

#include "math/aabb.h"
#include "motor/state/state.h"

typedef struct Proxy {
    Aabb bounds; /* of its capsules, from `position` */
    Motor *motor;
    CharacterId ignored, mount;
    Point position;
    CharacterId id;
    uint16_t capsule_count;
    bool collides : 1;
    bool piled : 1, loose : 1; /* see piles.h */
    bool frozen : 1; /* in a live grid: it is taking a tick, and is seen as it stood before */
    bool simple;     /* it has one capsule, and collides with every other that is `simple` */
    Capsule capsules[MOTOR_MAX_CAPSULES]; /* turned as in the world, from `position` */
} Proxy;

static inline Aabb capsule_bounds(Capsule capsule) {
    Aabb axis =
        aabb_merge(aabb_of_point(float4_of(capsule.a)), aabb_of_point(float4_of(capsule.b)));
    return aabb_expanded(axis, float4_splat(capsule.radius));
}

void proxy_set(Proxy *proxy, const Motor *motor);

static inline bool proxies_collide(const Proxy *a, const Proxy *b) {
    return a->id != b->id && a->collides && b->collides && !(a->piled && b->piled) &&
           a->ignored != b->id && a->mount != b->id && b->ignored != a->id && b->mount != a->id;
}
