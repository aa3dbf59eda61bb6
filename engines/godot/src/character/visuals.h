/* Choosing the nodes that show a character, and posing its skeleton. */
#pragma once

#include "character/state.h"

/* Finds its AnimationTree or its Skeleton3D. With neither, it draws its rig itself. */
void visuals_bind(Character *character);
void visuals_free(Character *character);

/* `alpha` is how far the frame is from the last tick but one to the last. */
void visuals_pose(const Character *character, double alpha);

/* NULL, or why its skeleton cannot be posed. */
const char *visuals_problem(const Character *character);
