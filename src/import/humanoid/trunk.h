/* Finds the joints between a humanoid's limbs. */
#pragma once

#include "import/humanoid/figure.h"

/* Once `map` has the limbs: fills in the hips, spine, chest, neck and head. False if there is no
 * head. A joint that was only named, and is not in `given`, may give way to a better one. */
bool map_trunk(const Figure *figure, const int32_t *given, int32_t *map);
