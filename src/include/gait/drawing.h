/* Where to draw things in a frame that falls between two ticks. No tick depends on these calls.
 *
 * `alpha` is from 0, for before the last gait_world_step, to 1, for the world as it is. Nothing is
 * interpolated across a teleport, a cut or gait_world_restore. A world starts to keep its previous
 * poses with the first of these calls, so one that is never drawn pays nothing. */
#pragma once

#include "gait/animation.h"
#include "gait/camera.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Its lists last until the next gait_character_interpolate on that world. They are empty with no
 * rig. */
typedef struct GaitDrawnCharacter {
    GaitVec3 position; /* of the feet */
    GaitQuat rotation;
    const GaitJoint *joints; /* after foot IK */
    const float (*skin)[16]; /* for each binding of its model: from a vertex to the character's
                                frame, by columns */
    size_t joint_count, skin_count;
} GaitDrawnCharacter;

GAIT_API GaitStatus gait_character_interpolate(GaitWorld *world, GaitCharacterId character,
                                               double alpha, GaitDrawnCharacter *out);
GAIT_API GaitStatus gait_body_interpolate(GaitWorld *world, GaitBodyId body, double alpha,
                                          GaitVec3 *position, GaitQuat *rotation);
/* It includes the pending look, so that the mouse shows without a tick's delay. */
GAIT_API GaitStatus gait_camera_interpolate(GaitWorld *world, GaitCharacterId character,
                                            double alpha, GaitCameraState *out);

/* The text that scripts want drawn in the world: a list of { position, text }. */
GAIT_API GaitStatus gait_world_labels(GaitWorld *world, GaitValue *out);

#ifdef __cplusplus
}
#endif
