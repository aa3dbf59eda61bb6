/* What the names of a skeleton's joints say of them. */
#pragma once

#include "import/humanoid/figure.h"

/* Fills in those of `map` that are NO_JOINT and that a name stands for, but for the spine and the
 * chest: their names differ in meaning from rig to rig. False when memory runs out. */
bool map_by_names(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]);
