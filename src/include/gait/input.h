/* Input: setting a character's actions directly, or sending device controls through input maps. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The names of the standard actions, and of those that the scripts loaded so far declare. They last
 * as long as the world. */
GAIT_API size_t gait_world_actions(const GaitWorld *world, const char **names, size_t capacity);

/* An action keeps its value until it is set again. A button is down while it is not zero. */
GAIT_API GaitStatus gait_character_set_action(GaitWorld *world, GaitCharacterId character,
                                              const char *action, double value);
GAIT_API GaitStatus gait_character_clear_actions(GaitWorld *world, GaitCharacterId character);

typedef struct GaitActionState {
    double value;
    bool held, pressed, released; /* on the last tick */
} GaitActionState;

GAIT_API GaitStatus gait_character_action(GaitWorld *world, GaitCharacterId character,
                                          const char *action, GaitActionState *out);

/* Sets its look direction, which is its camera's if it has one. */
GAIT_API GaitStatus gait_character_set_look(GaitWorld *world, GaitCharacterId character, double yaw,
                                            double pitch);

/* A device's event: gait_world_feed(world, "key:w", 1, 1). Pads count from 1. */
GAIT_API GaitStatus gait_world_feed(GaitWorld *world, const char *control, double value, int pad);
/* Releases every control, for example when the window loses the focus. */
GAIT_API GaitStatus gait_world_release_controls(GaitWorld *world);
/* Returns a list of the names of the controls that are down, in alphabetical order. */
GAIT_API GaitStatus gait_world_held_controls(GaitWorld *world, int pad, GaitValue *out);

/* Replaces an action's bindings: a control's name, a table, or a list of either. False unbinds it,
 * and nil goes back to the input map's. */
GAIT_API GaitStatus gait_character_bind(GaitWorld *world, GaitCharacterId character,
                                        const char *action, GaitValue bindings);
/* Returns an action's bindings as a list of tables. For a NULL action, returns a table of all such
 * lists. */
GAIT_API GaitStatus gait_character_bindings(GaitWorld *world, GaitCharacterId character,
                                            const char *action, GaitValue *out);

#ifdef __cplusplus
}
#endif
