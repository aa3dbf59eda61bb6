/* A character's rig. */
#pragma once

#include "gait/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitJoint {
    const char *name; /* lasts until the next reload or restore */
    int parent;       /* an earlier joint, or -1 */
    float matrix[16]; /* in the character's frame, by columns */
} GaitJoint;

/* Poses a character's rig as of the last tick, foot IK included, and writes up to `capacity`
 * joints. Gives how many the rig has: 0 with no rig, or for a stale id. */
GAIT_API size_t gait_character_pose(GaitWorld *world, GaitCharacterId character, GaitJoint *joints,
                                    size_t capacity);

#ifdef __cplusplus
}
#endif
