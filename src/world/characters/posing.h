/* A character as it is drawn: its pose, with its feet on the ground. No tick depends on it. */
#pragma once

#include "world/state/world.h"

/* Of one that has a rig. */
static inline const Skeleton *character_skeleton(const Character *character) {
    return &character->animation->animator->rig->skeleton;
}

/* Each joint's matrix in the character's frame, for a character that is being drawn at `position`
 * and `rotation`, `lag` seconds behind the last tick. Foot IK follows on from the previous call. */
void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints);

/* The same as scripts see it, which depends on no frame that was drawn. */
void character_pose_undrawn(const World *world, Character *character, float lag, mat4s *joints);

/* Where a joint is in the world: as the clips have it, or else as it `is_drawn`, after foot IK. */
GaitStatus character_joint(World *world, Character *character, const char *name, bool is_drawn,
                           Pose *out);
