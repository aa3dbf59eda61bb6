/* Aim: while an animator state says that it aims, the upper body is turned to the look direction.
 */
#pragma once

#include "world/state/world.h"

/* Once its animator has advanced: sees that a character which is aiming has targets. */
void aim_notice(World *world, Character *character);

/* After the move, for a character that has targets. */
void aim_follow(Character *character, double dt);
