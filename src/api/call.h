/* What every public function does with a world. */
#pragma once

#include "gait/world.h"
#include "platform/environment.h"
#include "world/tick.h"

/* First in any function that computes or may fail. */
#define API_CALL(world)                                                                            \
    ENVIRONMENT_SCOPE;                                                                             \
    world_error(world)

/* Around what a function returns: sees that a failure has a message. */
static inline GaitStatus api_result(World *world, GaitStatus status) {
    if (status && (!world->error.count || status == GAIT_NO_MEMORY))
        world_fail(world, status, "%s", gait_status_text(status));
    return status;
}

/* Returns the status of an operation that may reach scripts. */
#define RETURN_ENTERED(world, operation)                                                           \
    do {                                                                                           \
        ScriptFrame outer = world_enter(world);                                                    \
        return api_result(world, world_leave(world, outer, operation));                            \
    } while (0)

/* As API_CALL, and declares `name` as the character with that id, or returns GAIT_STALE. */
#define CHARACTER_CALL(name, world, id)                                                            \
    API_CALL(world);                                                                               \
    Character *name = world_find_character(world, id);                                             \
    if (!(name)) return world_fail(world, GAIT_STALE, "there is no character %u", (unsigned)(id))

/* Likewise, for a body. */
#define BODY_CALL(name, world, id)                                                                 \
    API_CALL(world);                                                                               \
    const Body *name = space_find((world)->space, id);                                             \
    if (!(name)) return world_fail(world, GAIT_STALE, "there is no body %u", (unsigned)(id))

/* Puts a value that owns nothing in its usual form, or complains of it. */
static inline GaitStatus api_check(World *world, Field field, Value *value) {
    Value given = *value;
    return field_check_in(&field, &given, value, NULL, world_error(world));
}

static inline Value table_of_entries(const GaitEntry *entries, size_t count) {
    return gait_table((GaitTable){.entries = entries, .count = count});
}
