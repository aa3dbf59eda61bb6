/* A character's rig, and its animator. To draw one, see gait/drawing.h. */
#pragma once

#include "gait/value.h"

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

/* Where the clips put a joint in the world. That leaves out foot IK, and so is the same on every
 * replay. Either output may be NULL. */
GAIT_API GaitStatus gait_character_joint(GaitWorld *world, GaitCharacterId character,
                                         const char *joint, GaitVec3 *position, GaitQuat *rotation);

/* Its texts last as a value does. */
typedef struct GaitPlaying {
    const char *state; /* NULL with no rig */
    const char *clip;  /* the one with the most weight, or NULL */
    double phase;
} GaitPlaying;

/* On a layer of its animator, or the base layer for NULL. */
GAIT_API GaitStatus gait_character_playing(GaitWorld *world, GaitCharacterId character,
                                           const char *layer, GaitPlaying *out);

/* The numbers and booleans that a character publishes, with or without a rig, for Gait's animator
 * or your own. The names last as long as the world. Setting adds a name that is new. */
GAIT_API size_t gait_animator_params(const GaitWorld *world, const char **names, size_t capacity);
GAIT_API GaitStatus gait_animator_get(GaitWorld *world, GaitCharacterId character, const char *name,
                                      GaitValue *out);
GAIT_API GaitStatus gait_animator_set(GaitWorld *world, GaitCharacterId character, const char *name,
                                      GaitValue value);

#ifdef __cplusplus
}
#endif
