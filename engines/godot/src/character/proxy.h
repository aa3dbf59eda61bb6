/* Lets Godot's rays, areas and character bodies see a character. */
#pragma once

#include "character/state.h"

/* Makes it anew, or removes it, to suit the character's properties. */
void proxy_reset(Character *character);
void proxy_remove(Character *character);

/* After a tick. */
void proxy_follow(Character *character);

/* Gait pushes the rigid bodies that it mirrors with a character's own strength. The proxy would
 * shove them with no limit, so it passes through them. */
void proxy_pass_through(const Character *character, Var rigid_body, bool passes);
