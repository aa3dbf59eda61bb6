/* A character description, resolved against the current scripts, mods and tuning. All the
 * characters that have one description share its archetype. */
#pragma once

#include "base/archive.h"
#include "world/definitions/script.h"

#define MAX_ABILITIES 64
#define MAX_STATES 1024

typedef struct Animator Animator;
typedef struct Model Model;
typedef ARRAY(Preset *) Presets;

typedef struct Archetype {
    /* The table that a character was given, checked, with what has been changed in play. It is
     * state, as the rest of an archetype is not. */
    Value description;
    Writer encoded; /* the same */
    uint64_t hash;  /* of those bytes */
    uint64_t key;   /* in the world's map of archetypes; 0 once a reload has outdated it */
    size_t users;
    int32_t record; /* the scripting side's, which keeps the scripts and the animator alive */

    /* { movement = key, view = key, capsules, states, items, shared = defaults, shared_fields,
     * color, input_map } */
    Value parts;
    const Value *states, *input_map; /* of those */
    FieldTable shared_fields;        /* those that the description declares, with types */
    MotorShape shape;                /* that a character starts with */
    bool has_capsules;               /* instead of the motor's radius and height */
    bool needs_scripts;              /* a world with no scripting side could not make it */
    Preset *motor;
    Presets abilities;
    uint64_t abilities_hash;  /* of their names, in order */
    Presets modes;            /* the movement types and views that have been asked for */
    Presets owned;            /* of all these, those that are not their script's own */
    const Animator *animator; /* both NULL with no rig */
    const Model *model;
} Archetype;

/* Takes ownership of `description`. NULL when memory runs out. */
Archetype *archetype_create(Value description);
void archetype_destroy(Archetype *archetype);

/* Takes ownership of `source`, as preset_init does. With nil, it shares the script's own preset. */
GaitStatus archetype_add_preset(Archetype *archetype, Script *script, Value source,
                                NameTables *names, Text *error);

/* Once the motor's preset and the abilities' have been added. Takes ownership of `parts`. */
GaitStatus archetype_finish(Archetype *archetype, Value parts, Text *error);

/* NULL if it has not been added. */
Preset *archetype_mode(const Archetype *archetype, Kind kind, const char *key);

/* From an owned list of { from, to, radius }, which it puts in their canonical form. */
GaitStatus shape_of_capsules(const Value *capsules, MotorShape *shape, Text *error);
