/* A character's rig, and its animator. To draw one, see gait/drawing.h. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitJoint {
    const char *name; /* lasts until the next reload or restore */
    int parent;       /* an earlier joint, or -1 */
    float matrix[16]; /* in the character's local space, column-major */
} GaitJoint;

/* Poses a character's rig as of the last tick, foot IK included, and writes up to `capacity`
 * joints. Returns the rig's joint count: 0 with no rig, or for a stale id. */
GAIT_API size_t gait_character_pose(GaitWorld *world, GaitCharacterId character, GaitJoint *joints,
                                    size_t capacity);

/* A joint's world-space pose before foot IK, which is the same on every replay. Either output may
 * be NULL. */
GAIT_API GaitStatus gait_character_joint(GaitWorld *world, GaitCharacterId character,
                                         const char *joint, GaitVec3 *position, GaitQuat *rotation);

/* Its strings are valid for as long as a returned GaitValue is: see gait/value.h. */
typedef struct GaitPlaying {
    const char *state; /* NULL with no rig */
    const char *clip;  /* the one with the most weight, or NULL */
    double phase;
} GaitPlaying;

/* What a layer of the character's animator is playing. A NULL `layer` is the base layer. */
GAIT_API GaitStatus gait_character_playing(GaitWorld *world, GaitCharacterId character,
                                           const char *layer, GaitPlaying *out);

typedef struct GaitPlayDef {
    const char *layer;     /* NULL for a state's own layer, or for a clip the base layer */
    double fade, fade_out; /* seconds */
    double rate;           /* multiplies its speed */
    double phase;          /* where it starts, from 0 to 1 */
    bool loop;             /* it repeats until it is stopped */
    bool hold;             /* it keeps its last pose until it is stopped */
    bool root_motion;      /* on the base layer, it moves the character */
} GaitPlayDef;

GAIT_API GaitPlayDef gait_play_def_default(void);

/* Plays an animator state or a clip of the rig, after which the animator carries on. Its end sends
 * the event "animation_finished", at once if there is no rig. `seconds` is the time until then.
 * Both `def` and `seconds` may be NULL. */
GAIT_API GaitStatus gait_character_play(GaitWorld *world, GaitCharacterId character,
                                        const char *name, const GaitPlayDef *def, double *seconds);

/* Fades that name out wherever it is being played. NULL stops all that is. */
GAIT_API GaitStatus gait_character_stop_playing(GaitWorld *world, GaitCharacterId character,
                                                const char *name);

/* Animator parameters: the numbers and booleans that a character publishes, with or without a rig,
 * for Gait's animator or your own. The names last as long as the world. Setting an unknown name
 * adds it. */
GAIT_API size_t gait_animator_params(const GaitWorld *world, const char **names, size_t capacity);
GAIT_API GaitStatus gait_animator_get(GaitWorld *world, GaitCharacterId character, const char *name,
                                      GaitValue *out);
GAIT_API GaitStatus gait_animator_set(GaitWorld *world, GaitCharacterId character, const char *name,
                                      GaitValue value);

/* Returns the next tick's root motion from your own animator, instead of Gait's. `move` is in
 * metres to the character's right, up and forward, and `turn` in degrees to the right. The motor's
 * use_root_motion_ parameters say which of them counts. While `turn` is 0, the movement type
 * turns it. Snapshots do not hold this, so give it again for each tick that you replay. */
GAIT_API GaitStatus gait_character_set_root_motion(GaitWorld *world, GaitCharacterId character,
                                                   GaitVec3 move, double turn);

#ifdef __cplusplus
}
#endif
