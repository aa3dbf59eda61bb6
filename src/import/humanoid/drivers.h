/* Which joints of one humanoid turn each joint of another. A joint's "turn" is the rotation, in the
 * model's frame, from the reference pose to where it is: the same on any rig. */
#pragma once

#include "import/humanoid/physique.h"

typedef enum DriverKind {
    DRIVER_COPY,     /* a blend of the turns of the source's `from` and `to` */
    DRIVER_FOLLOW,   /* the turn of `above`, after `posture`: the source has no such joint */
    DRIVER_SHOULDER, /* as well, a share of `posture` that grows as the target's arm `to` rises */
    DRIVER_TWIST, /* the turn of the target's forearm `from`, and a share of its hand `to`'s twist
                   */
} DriverKind;

typedef struct Driver {
    DriverKind kind;
    int32_t joint,
        above; /* `above` is the nearest ancestor that has a driver; the hips have none */
    int32_t from, to;
    float share;
    versors posture;
    /* Its rotation in a track is `before`, times its turn relative to that above, times `after`. */
    versors before, after;
    vec3s bone; /* from `above` to it, in the reference pose */
} Driver;

/* In order of joint, so the hips come first. */
typedef ARRAY(Driver) Drivers;

/* False when memory runs out. */
bool drivers_make(Drivers *drivers, const Physique *target, const Physique *source);

/* Sets the turn of each of the target's joints that has a driver, from the source's matrices. */
void drivers_run(const Drivers *drivers, const Physique *source, const mat4s *matrices,
                 versors *turns);
