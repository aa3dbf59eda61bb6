/* Plain data, as it passes between a program and scripts: parameters, events' arguments, results.
 *
 * A value owns nothing. Gait copies the values that you pass to it. They may not hold NaN, and a
 * table may not hold nil.
 *
 * A string, a table or a spline that a call returns is valid until a call on the same world returns
 * another, and may be an argument of that call. Other types of value point to nothing. */
#pragma once

#include "gait/types.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum GaitType {
    GAIT_TYPE_NIL,
    GAIT_TYPE_BOOLEAN,
    GAIT_TYPE_INTEGER,
    GAIT_TYPE_NUMBER,
    GAIT_TYPE_STRING,
    GAIT_TYPE_VEC,
    GAIT_TYPE_QUAT,
    GAIT_TYPE_TABLE,
    GAIT_TYPE_WORLD,
    GAIT_TYPE_CHARACTER,
    GAIT_TYPE_BODY,
    GAIT_TYPE_CAMERA, /* with the id of its character */
    GAIT_TYPE_SPLINE,
} GaitType;

typedef struct GaitValue GaitValue;
typedef struct GaitEntry GaitEntry;

/* Each string that Gait returns is null-terminated. */
typedef struct GaitString {
    const char *text;
    size_t length;
} GaitString;

/* As in Lua, a list and named entries in one. Gait returns entries sorted by key. */
typedef struct GaitTable {
    const GaitValue *items;
    size_t length;
    const GaitEntry *entries;
    size_t count;
} GaitTable;

typedef struct GaitHandle {
    uint32_t id;
    bool removed; /* it is known to be gone */
} GaitHandle;

#define GAIT_MAX_SPLINE_POINTS 100000

/* A curve through points, as data. gait/spline.h measures and samples it. */
typedef struct GaitSplineDef {
    const GaitVec3 *points;
    size_t count;
    bool closed;   /* it goes on from the last point to the first */
    bool straight; /* its points are joined by straight lines, instead of a smooth curve */
} GaitSplineDef;

/* All zero is nil. */
struct GaitValue {
    GaitType type;
    union {
        bool boolean;
        int64_t integer;
        double number;
        GaitString string;
        GaitVec3 vec;
        GaitQuat quat;
        GaitTable table;
        GaitHandle handle;
        GaitSplineDef spline;
    };
};

struct GaitEntry {
    GaitValue key, value;
};

static inline GaitValue gait_nil(void) {
    GaitValue value;
    memset(&value, 0, sizeof value);
    return value;
}

#define GAIT_VALUE_OF(name, parameters, tag, ...)                                                  \
    static inline GaitValue gait_##name parameters {                                               \
        GaitValue value;                                                                           \
        value.type = (tag);                                                                        \
        __VA_ARGS__;                                                                               \
        return value;                                                                              \
    }

/* gait_boolean(true), gait_number(1.5), gait_string("jump"), gait_body(id) and so on. */
GAIT_VALUE_OF(boolean, (bool given), GAIT_TYPE_BOOLEAN, value.boolean = given)
GAIT_VALUE_OF(integer, (int64_t given), GAIT_TYPE_INTEGER, value.integer = given)
GAIT_VALUE_OF(number, (double given), GAIT_TYPE_NUMBER, value.number = given)
/* Nil for NULL. */
GAIT_VALUE_OF(string, (const char *text), text ? GAIT_TYPE_STRING : GAIT_TYPE_NIL,
              value.string.text = text, value.string.length = text ? strlen(text) : 0)
GAIT_VALUE_OF(vec, (GaitVec3 given), GAIT_TYPE_VEC, value.vec = given)
GAIT_VALUE_OF(quat, (GaitQuat given), GAIT_TYPE_QUAT, value.quat = given)
GAIT_VALUE_OF(spline, (GaitSplineDef given), GAIT_TYPE_SPLINE, value.spline = given)
GAIT_VALUE_OF(table, (GaitTable given), GAIT_TYPE_TABLE, value.table = given)
/* A table with only items, and one with only entries. */
GAIT_VALUE_OF(list, (const GaitValue *items, size_t length), GAIT_TYPE_TABLE,
              value.table.items = items, value.table.length = length, value.table.entries = NULL,
              value.table.count = 0)
GAIT_VALUE_OF(map, (const GaitEntry *entries, size_t count), GAIT_TYPE_TABLE,
              value.table.items = NULL, value.table.length = 0, value.table.entries = entries,
              value.table.count = count)
/* Refers to the world that it is passed to. */
GAIT_VALUE_OF(world, (void), GAIT_TYPE_WORLD, value.handle.id = 0, value.handle.removed = false)
GAIT_VALUE_OF(character, (GaitCharacterId id), GAIT_TYPE_CHARACTER, value.handle.id = id,
              value.handle.removed = false)
GAIT_VALUE_OF(body, (GaitBodyId id), GAIT_TYPE_BODY, value.handle.id = id,
              value.handle.removed = false)
GAIT_VALUE_OF(camera, (GaitCharacterId id), GAIT_TYPE_CAMERA, value.handle.id = id,
              value.handle.removed = false)

#undef GAIT_VALUE_OF

static inline GaitEntry gait_entry(const char *key, GaitValue value) {
    GaitEntry entry = {gait_string(key), value};
    return entry;
}

/* An integer or a number as a double, and a boolean as 0 or 1. Anything else is 0. */
static inline double gait_value_number(GaitValue value) {
    if (value.type == GAIT_TYPE_NUMBER) return value.number;
    if (value.type == GAIT_TYPE_INTEGER) return (double)value.integer;
    return value.type == GAIT_TYPE_BOOLEAN && value.boolean;
}

/* Looks up an entry of a table that Gait returned. Nil if there is none. */
GAIT_API GaitValue gait_value_field(GaitValue table, const char *key);

#ifdef __cplusplus
}
#endif
