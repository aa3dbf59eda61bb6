/* Finds a humanoid's arms and legs from the shape of its skeleton, whatever their names. */
#pragma once

#include "import/humanoid/figure.h"

/* Fills in those of the thighs, shins, feet, upper arms, forearms and hands in `map` that are
 * NO_JOINT, as far as it can. */
void map_limbs_by_shape(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]);

/* Whether the feet point clearly the other way than the map's left and right imply. */
bool map_is_mirrored(const Figure *figure, const int32_t map[HUMANOID_JOINT_COUNT]);
