/* Godot's input actions as a character's. */
#pragma once

#include "character/state.h"

/* Before a tick. */
void actions_read(const Character *character);

/* Whether the project has any action that it would read. */
bool actions_exist(const Character *character);
