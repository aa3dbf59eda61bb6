/* Scripts' parameters and declared state, the tuning, mods, and calls into scripts.
 *
 * A character's `script` is "motor", "movement", "view", "abilities/NAME", or "shared" for the
 * state that its abilities have in common. The world's is "scene", with a character of 0. The
 * motor's parameters need no scripts. */
#pragma once

#include "gait/property.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A parameter or a field of declared state. "name" gives the script's own. */
GAIT_API GaitStatus gait_script_get(GaitWorld *world, GaitCharacterId character, const char *script,
                                    const char *name, GaitValue *out);
/* For this character alone, as part of its state. Nil takes back what was set of a parameter. */
GAIT_API GaitStatus gait_script_set(GaitWorld *world, GaitCharacterId character, const char *script,
                                    const char *name, GaitValue value);

typedef enum GaitParamKind {
    GAIT_PARAM_OWN,     /* the script declares it */
    GAIT_PARAM_SETTING, /* every script of its kind has it */
    GAIT_PARAM_STATE,   /* declared state, whose type is "any" */
} GaitParamKind;

typedef struct GaitParam {
    GaitField field;
    GaitParamKind kind;
    GaitValue value, default_value;
    /* What gives it its value: "default", "character", "tuning", "mod", "assignment", "state" or
     * "ability". NULL for declared state. */
    const char *layer;
    const char *source; /* the name of that file, mod, state or ability; or NULL */
} GaitParam;

/* In the order of those kinds. What they point to lasts as a value does, but not past a reload. */
GAIT_API GaitStatus gait_script_params(GaitWorld *world, GaitCharacterId character,
                                       const char *script, GaitParam *params, size_t capacity,
                                       size_t *count);

/* Sets a parameter in the tuning, for every character that is built on the same file as this one.
 * The tuning is no part of a snapshot. Nil takes the value out. */
GAIT_API GaitStatus gait_script_tune(GaitWorld *world, GaitCharacterId character,
                                     const char *script, const char *name, GaitValue value);
/* All of the tuning, as a table to give to this world or another. */
GAIT_API GaitStatus gait_world_tuning(GaitWorld *world, GaitValue *out);
GAIT_API GaitStatus gait_world_set_tuning(GaitWorld *world, GaitValue tuning);
/* Writes it to the world's tuning file, whole or not at all. */
GAIT_API GaitStatus gait_world_save_tuning(GaitWorld *world);

/* Gives { mods, conflicts }: lists of { name, version, summary } in order of loading, and of {
 * file, line, message }. */
GAIT_API GaitStatus gait_world_mods(GaitWorld *world, GaitValue *out);

/* Calls a function of the table that a module returns, under the guard against runaways. The module
 * is named as for a script's `require`, such as "lib.rules". `out` takes the first result, and may
 * be NULL. On GAIT_SCRIPT, what the function did before it failed stays done. */
GAIT_API GaitStatus gait_world_call(GaitWorld *world, const char *module, const char *function,
                                    const GaitValue *arguments, size_t count, GaitValue *out);

/* Picks up changed files. On GAIT_SCRIPT the old versions play on. They do on GAIT_BUSY too, which
 * means that a save seems not to have finished: call it again. */
GAIT_API GaitStatus gait_world_reload(GaitWorld *world);
/* How many reloads have picked up a change. */
GAIT_API GaitStatus gait_world_reload_count(GaitWorld *world, int64_t *out);

#ifdef __cplusplus
}
#endif
