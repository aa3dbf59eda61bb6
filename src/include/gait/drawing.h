/* Interpolated poses, for rendering a frame that falls between two ticks. No tick depends on these
 * calls.
 *
 * `alpha` is from 0, for the state before the last gait_world_step, to 1, for the current state.
 * Nothing is interpolated across a teleport, a camera cut or gait_world_restore. A world stores its
 * previous poses only after the first of these calls, so they cost nothing in a world that is never
 * drawn. */
#pragma once

#include "gait/animation.h"
#include "gait/camera.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Its arrays are valid until the next gait_character_interpolate on that world. They are empty with
 * no rig. */
typedef struct GaitDrawnCharacter {
    GaitVec3 position; /* of the feet */
    GaitQuat rotation;
    const GaitJoint *joints; /* after foot IK */
    /* One column-major skinning matrix for each binding of its model, into the character's local
     * space. */
    const float (*skin)[16];
    size_t joint_count, skin_count;
} GaitDrawnCharacter;

GAIT_API GaitStatus gait_character_interpolate(GaitWorld *world, GaitCharacterId character,
                                               double alpha, GaitDrawnCharacter *out);

/* One character for gait_world_pose. You fill in the first three members. */
typedef struct GaitPoseRequest {
    GaitCharacterId character;
    GaitJoint *joints; /* takes up to `capacity`, after foot IK */
    size_t capacity;
    size_t joint_count; /* of its rig; 0 with none */
    GaitVec3 position;  /* of the feet */
    GaitQuat rotation;
} GaitPoseRequest;

/* Poses many characters, on the world's threads if there are enough of them to gain by it. The
 * result is the same as on one. If an id is stale, or a rigged character is listed twice, none is
 * posed. An `alpha` of 1 stores no previous poses. */
GAIT_API GaitStatus gait_world_pose(GaitWorld *world, double alpha, GaitPoseRequest *requests,
                                    size_t count);

GAIT_API GaitStatus gait_body_interpolate(GaitWorld *world, GaitBodyId body, double alpha,
                                          GaitVec3 *position, GaitQuat *rotation);
/* It includes mouse motion that no tick has consumed yet, so that looking does not lag. */
GAIT_API GaitStatus gait_camera_interpolate(GaitWorld *world, GaitCharacterId character,
                                            double alpha, GaitCameraState *out);

/* The text that scripts want drawn in the world: a list of { position, text }. */
GAIT_API GaitStatus gait_world_labels(GaitWorld *world, GaitValue *out);

#ifdef __cplusplus
}
#endif
