/* A character's life in its simulation: spawning, and its part in each tick. */
#pragma once

#include "character/parameters.h"

/* As it enters the tree; `simulation` may be NULL. It stays in the simulation even if it fails to
 * spawn, and is tried again when files change. */
void character_join(Character *character, Simulation *simulation);
/* It leaves at the next tick, unless it is back by then. */
void character_exit_tree(Character *character);
void character_leave(Character *character);

/* On a client, a node shows one of the server's characters, and neither makes nor removes it. */
void character_adopt(Character *character, GaitCharacterId id);
void character_despawn(Character *character);

/* After a change to its description. It does nothing outside a simulation. */
void character_respawn(Character *character);

/* The file that its character_file stands for, as Gait names it, if the project has one; or NULL.
 */
const char *character_project_file(const Character *character);

void character_apply_input_source(Character *character);
void character_apply_collision_mask(Character *character);

/* A script or the editor may move the node, which teleports the character. */
void character_follow_node(Character *character);
void character_place_node(Character *character);

void character_before_tick(Character *character);
void character_after_tick(Character *character);

/* Before it is spawned, these wait until it is. A value that is refused is reported. */
void character_set_action(Character *character, Var action, Var value);
void character_set_field(Character *character, const char *name, Var value);

static inline Parameters character_parameters(Character *character) {
    return (Parameters){character, &character->parameters, false};
}
