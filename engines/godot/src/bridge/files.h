/* Gait reads all of its files through res://, which is a pack in an exported game. */
#pragma once

#include "gait/host.h"

GaitFiles files_in_project(void);

/* Gait's "/scripts/a.lua" is Godot's "res://scripts/a.lua". It gives a temporary. */
const char *path_to_godot(const char *path);
