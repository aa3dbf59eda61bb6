/* Finds the joints between a humanoid's limbs. */
#pragma once

#include "import/humanoid/figure.h"

/* Once `map` has the limbs: fills in the hips, spine, chest, neck and head. False if there is no
 * head. Hips that were only named, and not given, may give way to a better joint. */
bool map_trunk(const Figure *figure, bool is_given_hips, int32_t map[HUMANOID_JOINT_COUNT]);
