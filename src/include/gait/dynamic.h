/* Dynamic bodies: those with a `mass`. The host's physics engine may own one, which is then
 * `hosted`. Before a tick the host gives its motion, and afterwards it reads what characters did to
 * it. The engine need know nothing of characters. See docs/embedding.md. */
#pragma once

#include "gait/body.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A body starts with those of its shape, filled evenly. All are in the body's own frame. */
typedef struct GaitMassProperties {
    double mass; /* kg */
    GaitVec3 center_of_mass;
    GaitVec3 inertia;          /* the principal moments about that centre, in kg·m² */
    GaitQuat inertia_rotation; /* takes x, y and z to the principal axes */
} GaitMassProperties;

GAIT_API GaitStatus gait_body_mass_properties(const GaitWorld *world, GaitBodyId body,
                                              GaitMassProperties *out);
GAIT_API GaitStatus gait_body_set_mass_properties(GaitWorld *world, GaitBodyId body,
                                                  const GaitMassProperties *properties);

typedef struct GaitBodyMotion {
    GaitVec3 position;
    GaitQuat rotation;
    GaitVec3 velocity;         /* of the centre of mass, in m/s */
    GaitVec3 angular_velocity; /* degrees a second about the world's axes */
    bool sleeping; /* it then costs nothing, and need not be given again until it wakes */
} GaitBodyMotion;

/* For a hosted body, after the engine's step. The next tick takes it there, with its riders. */
GAIT_API GaitStatus gait_body_set_motion(GaitWorld *world, GaitBodyId body,
                                         const GaitBodyMotion *motion);

/* All that characters gave to one body on a tick, in the world's axes. */
typedef struct GaitImpulse {
    GaitBodyId body;
    GaitVec3 linear;  /* N·s, at the centre of mass */
    GaitVec3 angular; /* N·m·s, about it */
    /* True: wake the body, even if the impulse is zero. False, as for the weight of someone who
     * stands still: apply it only if the body is awake, and let that fall asleep. */
    bool wakes;
    /* It would have gone into a character, and has stopped short. Put the engine's body at
     * gait_body_pose. */
    bool held_back;
} GaitImpulse;

/* Those of the last tick, on hosted bodies, in order of id. Apply them before the engine's next
 * step. Returns how many there are, which may be more than `capacity`. */
GAIT_API size_t gait_world_impulses(const GaitWorld *world, GaitImpulse *impulses, size_t capacity);

#ifdef __cplusplus
}
#endif
