#pragma once

#include "api/call.h"

/* As gait_world_create, with no scripting side whatever `def` names. */
GaitStatus api_create_world(const GaitWorldDef *def, World **out);

/* Gives it one if it has none. Not between an enter and its leave. */
GaitStatus api_need_scripts(World *world);
