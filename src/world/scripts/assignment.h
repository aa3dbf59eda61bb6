/* Changing an instance in play. `character` is NULL for the scene's. */
#pragma once

#include "world/state/world.h"

/* After a change to one of its layers: resolves it, and all that follows. */
void instance_changed(World *world, Character *character, Instance *instance);

/* Points it at a later preset of its script. It has then to be resolved. */
void instance_upgrade(World *world, Character *character, Instance *instance, const Preset *preset);

/* Sets a parameter in the layer of assignment. Nil takes the value away. */
GaitStatus instance_assign(World *world, Character *character, Instance *instance, const char *name,
                           const Value *value);

/* As that, for the motor. It refuses a size for a character that has capsules of its own. */
GaitStatus motor_assign(World *world, Character *character, const char *name, const Value *value);

/* GAIT_BAD_VALUE unless it is active. `ability` may be NULL. */
GaitStatus ability_check_may_override(World *world, const Ability *ability);

/* Overrides a parameter of the motor, or else of the ability, until that stops. */
GaitStatus ability_override(World *world, Character *character, Ability *ability, const char *name,
                            const Value *value);
/* Whether it has overridden that parameter with that value already. */
bool ability_has_override(const Ability *ability, const char *name, const Value *value);

/* After its script has failed, until there is another version of that. */
void instance_suspend(World *world, Character *character, Instance *instance);

/* Suspends a script that has run away, wherever it is used. */
void script_suspend(World *world, Script *script);

GaitStatus character_set_state(World *world, Character *character, const char *name, bool on);

/* After a change to the state that a trigger turns on. */
void world_refresh_states(World *world);
