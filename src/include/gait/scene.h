/* A scripted world: a scene file with its movement types and abilities, in a Lua state of its own.
 * Link `gait`. */
#pragma once

#include "gait/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitScene GaitScene;

/* `scene` is a Lua file, a shipped scene's name or a model file, as for `gait play`.
 * Unless memory runs out, *out is set even on failure, for gait_scene_error: close it. */
GAIT_API GaitStatus gait_scene_open(const char *scene, const GaitWorldDef *def, GaitScene **out);
GAIT_API void gait_scene_close(GaitScene *scene);

/* The message of the last GAIT_SCRIPT, with its file and line. It lasts until the next call. */
GAIT_API const char *gait_scene_error(const GaitScene *scene);

/* For actions, state, events and casts. It belongs to the scene; NULL if opening failed. */
GAIT_API GaitWorld *gait_scene_world(GaitScene *scene);

/* Runs one tick. On GAIT_SCRIPT the tick has still been completed, and the script is suspended. */
GAIT_API GaitStatus gait_scene_step(GaitScene *scene);

/* Picks up changed files. On GAIT_SCRIPT the old versions play on. */
GAIT_API GaitStatus gait_scene_reload(GaitScene *scene);

/* A device event, through the input maps: gait_scene_feed(scene, "key:w", 1). */
GAIT_API GaitStatus gait_scene_feed(GaitScene *scene, const char *control, double value);

/* The character of that name, or the player for NULL. Zero if there is none. */
GAIT_API GaitCharacterId gait_scene_find(GaitScene *scene, const char *name);

/* Adds a static mesh of the program's own, given and checked as in a GaitBodyDef. */
GAIT_API GaitStatus gait_scene_add_mesh(GaitScene *scene, const float *vertices,
                                        size_t vertex_count, const uint32_t *indices,
                                        size_t triangle_count, GaitBodyId *out);

typedef struct GaitJoint {
    const char *name; /* lasts until the next reload or restore */
    int parent;       /* an earlier joint, or -1 */
    float matrix[16]; /* in the character's frame, by columns */
} GaitJoint;

/* Poses a character's rig as of the last tick, foot IK included, and writes up to `capacity`
 * joints. Gives how many the rig has: 0 with no rig, or for a stale id. */
GAIT_API size_t gait_scene_pose(GaitScene *scene, GaitCharacterId character, GaitJoint *joints,
                                size_t capacity);

GAIT_API GaitStatus gait_scene_snapshot(GaitScene *scene, GaitSnapshot *out);
GAIT_API GaitStatus gait_scene_restore(GaitScene *scene, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif
