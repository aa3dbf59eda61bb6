/* Gait reads all of its files through res://, which is a pack in an exported game. */
#pragma once

#include "gait/host.h"

/* As Gait names it. In a project that has none yet, it is an empty folder. */
#define SCRIPTS_FOLDER "/scripts"

GaitFiles files_in_project(void);

/* A number that changes when any Lua file under a folder is saved, added or removed. */
uint64_t files_version_of_scripts(const char *folder);

/* Gait's "/scripts/a.lua" is Godot's "res://scripts/a.lua". It gives a temporary. */
const char *path_to_godot(const char *path);
