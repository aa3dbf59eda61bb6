#pragma once

#include "api/call.h"

/* As gait_world_create, with the scene if `scene` is not NULL. Adds a failure's message to `error`.
 */
GaitStatus api_create_world(const GaitWorldDef *def, const char *const *scene, World **out,
                            Text *error);
