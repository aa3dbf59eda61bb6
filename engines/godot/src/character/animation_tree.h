/* Gives an AnimationTree the animator's parameters, and takes its root motion. */
#pragma once

#include "character/state.h"

void animation_tree_bind(Character *character, Var tree);

/* Before a tick, and after it. */
void animation_tree_take_root_motion(const Character *character);
void animation_tree_give_parameters(const Character *character);
