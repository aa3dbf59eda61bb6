#include "api/call.h"

#include <float.h>

GaitStatus api_begin(World *world) {
    if (world->entries) return api_fail_static(world, GAIT_BUSY, "a hook must not call Gait");
    world_error(world);
    return api_fail_static(world, GAIT_OK, NULL);
}

/* Makes each rotation in an owned value a unit one, as a snapshot has to have it. Returns what
 * keeps the value from being used, or NULL. */
static const char *normalise(Value *value) {
    const char *obstacle = NULL;
    switch (value->type) {
    case GAIT_TYPE_NUMBER: return isnan(value->number) ? "NaN" : NULL;
    case GAIT_TYPE_VEC:
        return point_within(value->vec, DBL_MAX) ? NULL : "a vector that is not finite";
    case GAIT_TYPE_QUAT:
        return field_check(&(Field){.type = FIELD_QUAT},
                           &(Value){.type = value->type, .quat = value->quat}, value)
                   ? "a rotation that is zero or not finite"
                   : NULL;
    case GAIT_TYPE_CHARACTER:
    case GAIT_TYPE_BODY:
    case GAIT_TYPE_CAMERA: return value->handle.id ? NULL : "an id of 0";
    default: break;
    }
    FOR_EACH_ITEM(item, value)
    if (!obstacle) obstacle = normalise((Value *)item);
    FOR_EACH_ENTRY(entry, value)
    if (!obstacle) obstacle = normalise((Value *)&entry->value);
    return obstacle;
}

GaitStatus api_accept(World *world, const char *name, const Value *given, Value *kept) {
    GaitStatus status = value_copy(given, kept);
    if (status == GAIT_TOO_LARGE)
        return world_fail(world, status, "'%s' may be at most %d tables deep, with %d items", name,
                          VALUE_MAX_DEPTH, VALUE_MAX_ITEMS);
    const char *obstacle = status == GAIT_BAD_VALUE ? "nil in a table, a wrong or repeated key, an "
                                                      "unknown type, a NULL pointer or a bad spline"
                                                    : normalise(kept);
    if (!obstacle) return status;
    value_free(kept);
    return world_fail(world, GAIT_BAD_VALUE, "'%s' must not have %s", name, obstacle);
}

GaitStatus api_accept_all(World *world, const char *name, const Value *given, size_t count,
                          Value *kept) {
    enum { MAX_ARGUMENTS = 250 }; /* about as many as a Lua function can name */
    if (count > MAX_ARGUMENTS)
        return world_fail(world, GAIT_TOO_LARGE, "there may be at most %d '%s'", MAX_ARGUMENTS,
                          name);
    if (count && !given) return world_fail(world, GAIT_BAD_VALUE, "'%s' is NULL", name);
    Value *items = count ? memory_calloc(count, sizeof *items) : NULL;
    if (count && !items) return GAIT_NO_MEMORY;
    *kept = gait_list(items, count);
    for (size_t i = 0; i < count; i++) TRY(api_accept(world, name, &given[i], &items[i]));
    return GAIT_OK;
}

GaitStatus api_check(World *world, Field field, Value value) {
    if (field_fits(&field, &value)) return GAIT_OK;
    SCOPED_VALUE(kept);
    return field_check_in(&field, &value, &kept, NULL, world_error(world));
}

GaitStatus api_check_number(World *world, const char *name, double number, double min, double max) {
    return api_check(world, (Field){name, FIELD_DOUBLE, .min = min, .max = max},
                     gait_number(number));
}

GaitStatus api_check_vec(World *world, const char *name, GaitVec3 vec, double limit) {
    return api_check(world, (Field){name, FIELD_VEC, .min = -limit, .max = limit}, gait_vec(vec));
}

GaitStatus api_check_point(World *world, const char *name, GaitVec3 point) {
    return api_check_vec(world, name, point, GAIT_MAX_COORDINATE);
}

GaitStatus api_check_direction(World *world, const char *name, GaitVec3 given, vec3s *unit) {
    if (direction_of(given, unit)) return GAIT_OK;
    return world_fail(world, GAIT_BAD_VALUE, "'%s' must be finite, and not zero", name);
}

GaitStatus api_check_other(World *world, const char *name, Value other) {
    if (!value_is_nil(&other) && other.type != GAIT_TYPE_BODY && other.type != GAIT_TYPE_CHARACTER)
        return world_fail(world, GAIT_BAD_VALUE, "'%s' must be a body, a character or nil", name);
    return world_has(world, &other)
               ? GAIT_OK
               : world_fail(world, GAIT_STALE, "'%s' is not in the world", name);
}

void api_give(World *world, Value *owned, Value *out) {
    if (!out) return;
    *out = *owned;
    if (!value_has_memory(owned)) return;
    value_free(&world->embedding->result);
    world->embedding->result = *owned;
    *owned = NIL;
}

GaitStatus api_give_copy(World *world, Value borrowed, Value *out) {
    SCOPED_VALUE(copy);
    TRY(value_copy(&borrowed, &copy));
    api_give(world, &copy, out);
    return GAIT_OK;
}

GaitField api_field(const Field *field, bool is_read_only) {
    bool is_bounded = field_is_bounded(field);
    return (GaitField){.name = field->name,
                       .type = field_type_names[field->type],
                       .unit = field->unit,
                       .help = field->help,
                       .choices = field->choices,
                       .min = is_bounded && field->min > -DBL_MAX ? field->min : -INFINITY,
                       .max = is_bounded && field->max < DBL_MAX ? field->max : INFINITY,
                       .optional = field->optional,
                       .read_only = is_read_only};
}

size_t api_list_names(const Names *table, const char **names, size_t capacity) {
    size_t count = 0;
    while (count < table->texts.count)
        LIST_ITEM(names, capacity, count, names_text(table, (int)count));
    return count;
}

GaitStatus api_options(GaitEntry *entries, size_t count, Value *out) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!value_is_nil(&entries[i].value)) entries[kept++] = entries[i];
    Value options = gait_map(entries, kept);
    return value_copy(&options, out);
}
