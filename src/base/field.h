/* Describes the members of a struct by name, so that snapshots, validation, scripts and the
 * reference pages all work from one declaration. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The values are stored in snapshots: append only. */
typedef enum FieldType {
    FIELD_BOOL,
    FIELD_INT,    /* int32_t, or an enum */
    FIELD_U32,    /* an id or flags */
    FIELD_U64,    /* a hash or flags */
    FIELD_LAYERS, /* a uint32_t mask, which scripts give as names */
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_VEC,   /* three floats */
    FIELD_POINT, /* three doubles */
    FIELD_QUAT,  /* four floats, of unit length */
    FIELD_TYPE_COUNT
} FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    /* Inclusive bounds on a number, or on each component. Both zero: any finite value. */
    double min, max;
    const char *unit, *help; /* for parameters; otherwise NULL */
    /* For a fixed array: its length, and the bytes from one element to the next. Otherwise zero. */
    size_t length, stride;
} Field;

typedef struct FieldTable {
    const Field *fields;
    size_t count;
} FieldTable;

/* FIELD(Motor, yaw, FIELD_DOUBLE, .min = -180, .max = 180). The member's path is its name. */
#define FIELD(Struct, member, ...)                                                                 \
    { .name = #member, .offset = offsetof(Struct, member), .type = __VA_ARGS__ }

#define FIELD_TABLE(fixed)                                                                         \
    { (fixed), sizeof(fixed) / sizeof((fixed)[0]) }

size_t field_type_size(FieldType type);

/* Whether one element, at `value`, is in range. NaN never is. */
bool field_accepts(const Field *field, const void *value);

/* The first field of `object` that is out of range, or NULL. */
const Field *fields_first_invalid(FieldTable table, const void *object);

/* Bit for bit. */
bool fields_equal(FieldTable table, const void *a, const void *b);

const Field *fields_find(FieldTable table, const char *name);
