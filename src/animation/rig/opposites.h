/* Which joint of a rig is the mirror image of which. */
#pragma once

#include "animation/rig/clip.h"

/* Writes each joint's opposite: itself on the centre line, and NO_JOINT for what only one side
 * has. They come from the humanoid's joint map, or else from names that differ by left and right,
 * or else from where the joints are in `rest`, their matrices in the model's frame. False when
 * memory runs out. */
bool rig_find_opposites(const Rig *rig, const mat4s *rest, int32_t *opposites);
