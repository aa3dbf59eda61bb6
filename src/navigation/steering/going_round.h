/* Finds the way past characters and bodies that stand on an agent's path. */
#pragma once

#include "navigation/steering/plan.h"

/* Sets the agent's `heading`, `side` and `crowded`. Where bodies leave no way past, it
 * takes them out of the plan, so that the agent tries to push them. */
void go_round_standing(Plan *plan);

/* For one that is blocked: has later searches keep clear of what stands round it. */
GaitStatus remember_blockers(World *world, Character *character);
