/* What every public function does with a world and with its arguments. The macros use the
 * function's `world`, and return from it on failure. */
#pragma once

#include "api/embedding.h"
#include "platform/environment.h"
#include "world/tick.h"

/* Returns `status`. The message is in static storage. */
static inline GaitStatus api_fail_static(const World *world, GaitStatus status,
                                         const char *message) {
    atomic_store_explicit(&world->embedding->static_error, message, memory_order_relaxed);
    return status;
}

/* Forgets the last failure. GAIT_BUSY inside a host's hook. */
GaitStatus api_begin(World *world);

/* Sees that a failure has a message. */
static inline GaitStatus api_result(World *world, GaitStatus status) {
    if (status && (!world->error.count || status == GAIT_NO_MEMORY))
        world_fail(world, status, "%s", gait_status_text(status));
    return status;
}

#define TRY(operation)                                                                             \
    do {                                                                                           \
        GaitStatus tried_ = (operation);                                                           \
        if (tried_) return api_result(world, tried_);                                              \
    } while (0)

#define REQUIRE(pointer)                                                                           \
    if (!(pointer)) return api_fail_static(world, GAIT_BAD_VALUE, "'" #pointer "' is NULL")

/* For the three arguments by which a list is given out. It starts the count. */
#define REQUIRE_LIST(items, capacity, count)                                                       \
    REQUIRE(count);                                                                                \
    *(count) = 0;                                                                                  \
    if (capacity) REQUIRE(items)

/* Counts an item, and writes it if there is room. */
#define LIST_ITEM(items, capacity, count, ...)                                                     \
    do {                                                                                           \
        if ((items) && (count) < (capacity)) (items)[count] = (__VA_ARGS__);                       \
        (count)++;                                                                                 \
    } while (0)

/* First in a function that takes a const world, and so can leave only a static message. */
#define READ_CALL                                                                                  \
    ENVIRONMENT_SCOPE;                                                                             \
    if (!world) return GAIT_BAD_VALUE

/* First in any other. */
#define API_CALL                                                                                   \
    READ_CALL;                                                                                     \
    if (api_begin(world)) return GAIT_BUSY

/* Each of these declares `name` as the object with that id, or returns GAIT_STALE. */
#define FIND_CHARACTER(name, id)                                                                   \
    Character *name = world_find_character(world, id);                                             \
    if (!(name)) return api_fail_static(world, GAIT_STALE, "there is no such character")

#define FIND_CAMERA(name, id)                                                                      \
    FIND_CHARACTER(name, id);                                                                      \
    if (!(name)->camera) return api_fail_static(world, GAIT_STALE, "the character has no camera")

#define FIND_BODY(name, id)                                                                        \
    const Body *name = space_find(world->space, id);                                               \
    if (!(name)) return api_fail_static(world, GAIT_STALE, "there is no such body")

/* Returns the status of an operation that may reach scripts. */
#define RETURN_ENTERED(operation)                                                                  \
    do {                                                                                           \
        ScriptFrame outer = world_enter(world);                                                    \
        return api_result(world, world_leave(world, outer, operation));                            \
    } while (0)

/* Declares a value that is freed at the end of the block. */
#define SCOPED_VALUE(name) __attribute__((cleanup(value_free))) Value name = NIL

/* A host's value may have its entries in any order, and text with no zero after it. This returns an
 * owned copy in the canonical form, or reports an error for `name`. */
GaitStatus api_accept(World *world, const char *name, const Value *given, Value *kept);

/* Replaces an argument with such a copy, until the end of the block. */
#define ACCEPT(value)                                                                              \
    SCOPED_VALUE(value##_copy);                                                                    \
    TRY(api_accept(world, #value, &(value), &value##_copy));                                       \
    (value) = value##_copy

/* The same for an array, in which there may be nil. `kept` is an owned list. */
GaitStatus api_accept_all(World *world, const char *name, const Value *given, size_t count,
                          Value *kept);

/* Returns an owned table of those entries that are not nil. It reorders them. */
GaitStatus api_options(GaitEntry *entries, size_t count, Value *out);

/* Each reports an error for an argument that does not fit. The bounds are inclusive. */
GaitStatus api_check(World *world, Field field, Value value);
GaitStatus api_check_number(World *world, const char *name, double number, double min, double max);
GaitStatus api_check_vec(World *world, const char *name, GaitVec3 vec, double limit);
GaitStatus api_check_point(World *world, const char *name, GaitVec3 point);
GaitStatus api_check_direction(World *world, const char *name, GaitVec3 given, vec3s *unit);
/* Nil, or a body or a character that the world has. */
GaitStatus api_check_other(World *world, const char *name, Value other);

/* Returns the host a value for as long as gait/value.h says. The first takes ownership of `owned`,
 * and the second copies. `out` may be NULL. */
void api_give(World *world, Value *owned, Value *out);
GaitStatus api_give_copy(World *world, Value borrowed, Value *out);

GaitField api_field(const Field *field, bool is_read_only);

/* Either output may be NULL. */
static inline void api_give_pose(Pose pose, GaitVec3 *position, GaitQuat *rotation) {
    if (position) *position = pose.position;
    if (rotation) *rotation = value_of_rotation(pose.rotation).quat;
}

/* Lists them as the public calls do. */
size_t api_list_names(const Names *table, const char **names, size_t capacity);
