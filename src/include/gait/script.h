/* Scripts' parameters and declared state, the tuning, mods, and calls into scripts.
 *
 * A character's `script` is "motor", "movement", "view", "abilities/NAME", or "shared" for the
 * state that it and its abilities declare in common. The world's is "scene", with a character of 0.
 * The motor's parameters need no scripts. */
#pragma once

#include "gait/property.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a parameter or a field of declared state. The field "name" is the script's name. */
GAIT_API GaitStatus gait_script_get(GaitWorld *world, GaitCharacterId character, const char *script,
                                    const char *name, GaitValue *out);
/* Sets it for this character alone, as part of its state. For a parameter, nil removes the assigned
 * value. */
GAIT_API GaitStatus gait_script_set(GaitWorld *world, GaitCharacterId character, const char *script,
                                    const char *name, GaitValue value);

typedef enum GaitParamKind {
    GAIT_PARAM_OWN,     /* the script declares it */
    GAIT_PARAM_SETTING, /* every script of its kind has it */
    GAIT_PARAM_STATE,   /* declared state, whose type is "any" unless a character file gives one */
} GaitParamKind;

typedef struct GaitParam {
    GaitField field;
    GaitParamKind kind;
    GaitValue value, default_value;
    /* The layer that its value comes from: "default", "character", "tuning", "mod", "assignment",
     * "state" or "ability". NULL for declared state. */
    const char *layer;
    const char *source; /* the name of that file, mod, state or ability; or NULL */
} GaitParam;

/* Lists them in the order of those kinds. What they point to is valid for as long as a returned
 * GaitValue is (see gait/value.h), but not after a reload. */
GAIT_API GaitStatus gait_script_params(GaitWorld *world, GaitCharacterId character,
                                       const char *script, GaitParam *params, size_t capacity,
                                       size_t *count);

/* Sets a parameter in the tuning, for every character that inherits from the same file as this one.
 * The tuning is not part of a snapshot. Nil removes the value. */
GAIT_API GaitStatus gait_script_tune(GaitWorld *world, GaitCharacterId character,
                                     const char *script, const char *name, GaitValue value);
/* All of the tuning, as a table to give to this world or another. */
GAIT_API GaitStatus gait_world_tuning(GaitWorld *world, GaitValue *out);
GAIT_API GaitStatus gait_world_set_tuning(GaitWorld *world, GaitValue tuning);
/* Writes the tuning to the world's tuning file, atomically. */
GAIT_API GaitStatus gait_world_save_tuning(GaitWorld *world);

/* Returns a table of two lists. `mods` has { name, version, summary } in order of loading, and
 * `conflicts` has { file, line, message }. */
GAIT_API GaitStatus gait_world_mods(GaitWorld *world, GaitValue *out);

/* Calls a function of the table that a module returns, under scripts' time and memory limits. The
 * module is named as for a script's `require`, such as "lib.rules". `out` gets the first result,
 * and may be NULL. On GAIT_SCRIPT, changes that the function made before it failed are not
 * undone. */
GAIT_API GaitStatus gait_world_call(GaitWorld *world, const char *module, const char *function,
                                    const GaitValue *arguments, size_t count, GaitValue *out);

/* Reloads changed files. On GAIT_SCRIPT the old versions keep running. They do on GAIT_BUSY too,
 * which means that a file may still be being written: call it again. */
GAIT_API GaitStatus gait_world_reload(GaitWorld *world);
/* How many reloads have picked up a change. */
GAIT_API GaitStatus gait_world_reload_count(GaitWorld *world, int64_t *out);

/* Returns the names of the scripts in a folder such as "characters" or "views", in alphabetical
 * order: those of the project, of its mods, and the shipped ones. */
GAIT_API GaitStatus gait_world_script_names(GaitWorld *world, const char *folder, GaitValue *out);

/* Runs `gait check` on a scene, a script, a mod, a project or a folder, and returns a list of
 * { file, line, level, message }. It reads the world's files afresh into worlds of its own, so this
 * world does not change. */
GAIT_API GaitStatus gait_world_check(GaitWorld *world, const char *path, GaitValue *out);

#ifdef __cplusplus
}
#endif
