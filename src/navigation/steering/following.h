/* Takes a character along its path, one tick at a time. */
#pragma once

#include "gait/steering.h"
#include "world/state/world.h"

#define MIN_PACE 0.01
#define MAX_PACE 100
#define MAX_TOLERANCE 1000 /* metres */

#define USUAL_FOLLOW_DEF ((GaitFollowDef){1, 0.1, INFINITY, true})

GaitStatus agent_follow(World *world, Character *character, const GaitFollowDef *def,
                        GaitFollowStep *step);
