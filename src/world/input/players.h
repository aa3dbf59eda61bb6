/* Characters that take their actions from devices, through an input map.
 *
 * A map is computed when a control changes, not on each tick, and writes an action only when its
 * value changes. So it costs nothing at rest, and leaves alone what has been set by other means. */
#pragma once

#include "world/state/world.h"

#define MAX_PADS 64
#define MAX_CONTROL_VALUE 1e5

/* Makes a character's Player from its archetype and attributes, or takes that away. The world's
 * list, and the actions, are for the two calls after it. */
GaitStatus player_build(World *world, Character *character);

/* Follows the character's archetype: it joins with the lowest free number, changes its map, or
 * leaves. One that is being removed leaves. */
void player_sync(World *world, Character *character);

/* After a restore, in which the actions are already as they were. */
void players_restored(World *world);

/* The controls are the world's, and do not go back when one character does. So its snapshot has
 * what they were asking of it, as an owned table by action, or nil. After a restore, each action of
 * which they now ask something else takes that. */
GaitStatus player_control_values(const World *world, const Character *character, Value *out);
void player_apply_control_changes(World *world, Character *character, const Value *asked);

/* Replaces an action's bindings. False unbinds it, and nil goes back to the map's. */
GaitStatus player_bind(World *world, Character *character, const char *action,
                       const Value *bindings);

/* An owned list of an action's bindings; or, for NULL, a table of them all by action. */
GaitStatus player_bindings(World *world, const Character *character, const char *action,
                           Value *out);

/* A device's event. `pad` is from 1. */
GaitStatus controls_feed(World *world, const Control *control, double value, int pad);
void controls_release(World *world);

/* An owned list of the names of those that are down, in order. */
GaitStatus controls_held(World *world, int pad, Value *out);
