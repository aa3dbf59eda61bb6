/* Fits a ragdoll to a humanoid's proportions and pose. */
#pragma once

#include "animation/rig/clip.h"
#include "world/state/ragdoll.h"

/* Fills in its parts, in the character's frame. `joints` is the pose in that frame, and `earlier`
 * the pose `dt` seconds before. The parts move as the pose does, but their centre of mass is still.
 */
void ragdoll_build(Ragdoll *ragdoll, const Rig *rig, const mat4s *joints, const mat4s *earlier,
                   float dt);
