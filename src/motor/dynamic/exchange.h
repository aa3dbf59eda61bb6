/* The working memory in which one tick's impulses are worked out. None of it is state. */
#pragma once

#include "motor/dynamic/response.h"
#include "motor/move/context.h"

/* A character near a dynamic body, as it was before the tick moved it. */
typedef struct Participant {
    Motor *motor;
    Point position, ground_point;
    vec3s velocity, platform_velocity;
    bool grounded, velocity_given, launched;
    float push_left; /* N·s: what its push_force has still to give on this tick */
} Participant;

/* Where a character and a body that it does not stand on may touch on the next tick. Speeds are the
 * body's, along `normal`. */
typedef struct PushContact {
    Participant *participant;
    BodyPoint point;
    vec3s normal; /* from the character into the body */
    vec3s knock;  /* what the character's velocity gains for each N·s that it cannot brace */
    float body_inverse_mass; /* along the normal */
    float clear_speed;       /* the least at which it stays out of a character that does not walk */
    float push_speed;        /* the least at which it gets out of the way of one that does */
    float impulse, push;     /* N·s: the whole so far, and the part that is from push_force */
    bool wakes;
    bool walked_into; /* and not kicked, or only touched */
} PushContact;

typedef struct Exchange {
    const Space *space;
    float dt, gravity;
    ARRAY(Participant) participants; /* in order of id */
    ARRAY(PushContact) contacts;
    const WaitRequest *waits; /* the bodies that have been held back, in no fixed order */
    size_t wait_count;
    BodyImpulses impulses;
    bool out_of_memory;
} Exchange;

static inline void exchange_add(Exchange *exchange, BodyPoint point, vec3s impulse, bool wakes) {
    exchange->out_of_memory |= !impulses_add(&exchange->impulses, point, impulse, wakes);
}

static inline void exchange_wake(Exchange *exchange, const Body *body) {
    exchange_add(exchange, (BodyPoint){.body = body}, glms_vec3_zero(), true);
}

/* NULL unless that body is dynamic. */
static inline const Body *exchange_find(const Exchange *exchange, BodyId id) {
    const Body *body = id ? space_find(exchange->space, id) : NULL;
    return body && body_is_dynamic(body) ? body : NULL;
}
