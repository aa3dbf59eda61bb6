/* A Godot project is a Gait project too: it has scripts/, mods/ and gait-tuning.lua at its root. */
#pragma once

#include "binding/variant.h"
#include "gait/world.h"

Var project_setting(const char *name);

/* A world with the project's scripts, tick rate and gravity. NULL on failure, with `error` set to a
 * temporary. */
GaitWorld *project_open_world(int threads, const char **error);
