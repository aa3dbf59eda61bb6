/* A beam is a rope or a ray that is only drawn. It is kept as the table that describes it: among
 * the attributes of a body that is there for nothing else, or among an ability's overrides. No tick
 * reads it. */
#pragma once

#include "world/state/world.h"

#define BEAM_WIDTH 0.04 /* metres, by default */
#define BEAM_COLOR ((GaitVec3){0.55, 0.42, 0.26})
#define MAX_ABILITY_BEAMS 16

/* The keys of that table. */
extern const FieldTable beam_keys;

/* `options` is an owned table, which it takes over. It may also have a body's `name`, `setup_key`
 * and `visible`. */
GaitStatus beam_add(World *world, Value options, BodyId *out);

/* One key of a body that is a beam. The result is borrowed; setting nil puts back the default. */
Value beam_get(const Value *beam, const char *key);
GaitStatus beam_set(World *world, BodyId id, const char *key, const Value *value);

/* Replaces an active ability's beams with a list of them, until it stops. */
GaitStatus ability_set_beams(World *world, Character *character, Ability *ability,
                             const Value *list);

static inline const Value *ability_beams(const Ability *ability) {
    return value_get(value_get(&ability->instance.changes, "overrides"), "beams");
}
