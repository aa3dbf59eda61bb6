/* A world that a scene file sets up. Link `gait`. */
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

/* Why opening it failed, with the file and line; or else gait_world_error of its world. */
GAIT_API const char *gait_scene_error(const GaitScene *scene);

/* It is destroyed with the scene. NULL if opening failed, or once it has been destroyed. */
GAIT_API GaitWorld *gait_scene_world(GaitScene *scene);

#ifdef __cplusplus
}
#endif
