/* A field declares one named thing: its type, range, unit and help, and where a struct keeps it.
 * Snapshots, every check of a value, and the manual's tables all work from that declaration. */
#pragma once

#include "base/names.h"
#include "base/value.h"

/* The types up to FIELD_QUAT are stored in snapshots: leave their numbers alone. Each comment says
 * what a struct holds. */
typedef enum FieldType {
    FIELD_BOOL,
    FIELD_INT,    /* int32_t, or an enum */
    FIELD_U32,    /* an id or flags */
    FIELD_U64,    /* a hash or a count */
    FIELD_LAYERS, /* a uint32_t mask of names */
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_VEC,    /* three floats */
    FIELD_POINT,  /* three doubles */
    FIELD_QUAT,   /* four floats, of unit length */
    FIELD_COLOR,  /* as FIELD_VEC */
    FIELD_CHOICE, /* an int32_t index into the choices */
    FIELD_FLAGS,  /* a uint32_t mask of the choices */
    FIELD_ACTION, /* an int32_t index of a name, or NO_NAME */
    /* For the rest, a Value that is borrowed. */
    FIELD_STRING,
    FIELD_NAMES,
    FIELD_POINTS,
    FIELD_SPLINE,
    FIELD_CHARACTER,
    FIELD_BODY,
    FIELD_TARGET, /* a point, a body or a character */
    FIELD_TABLE,
    FIELD_ANY,
    FIELD_TYPE_COUNT
} FieldType;

/* What scripts call each type. Several share a name, which then means the last of them. */
extern const char *const field_type_names[FIELD_TYPE_COUNT];

typedef struct Field {
    const char *name;
    FieldType type;
    bool optional; /* false will do too, and means none */
    bool fixed;    /* it cannot be changed in play */
    bool bounded;  /* even by bounds that are both zero */
    size_t offset;
    /* Inclusive bounds on a number, or on each component. Both zero: any finite value. */
    double min, max;
    const char *unit, *help;    /* or NULL */
    const char *const *choices; /* ending in NULL; or NULL for any */
    /* For a fixed array: its length, and the bytes from one element to the next. Otherwise zero. */
    size_t length, stride;
} Field;

typedef struct FieldTable {
    const Field *fields;
    size_t count;
} FieldTable;

/* FIELD(Motor, yaw, FIELD_DOUBLE, .min = -180, .max = 180). The member's path is its name. */
#define FIELD(Struct, member, ...) NAMED_FIELD(#member, Struct, member, __VA_ARGS__)
#define NAMED_FIELD(key, Struct, member, ...)                                                      \
    { .name = (key), .offset = offsetof(Struct, member), .type = __VA_ARGS__ }

#define FIELD_TABLE(fixed)                                                                         \
    { (fixed), sizeof(fixed) / sizeof((fixed)[0]) }

#define FOR_EACH_FIELD(field, table)                                                               \
    for (const Field *(field) = (table).fields;                                                    \
         (field) && (field) < (table).fields + (table).count; (field)++)

static inline bool field_is_bounded(const Field *field) {
    return field->bounded || field->min != 0 || field->max != 0;
}

/* NULL if there is none. */
const Field *fields_find(FieldTable table, const char *name);
void fields_suggest(FieldTable table, Suggestion *suggestion);

/* The place of a text among a field's choices, or -1. */
int field_choice(const Field *field, const char *text);

/* Whether one element of a struct, at `member`, is in range. NaN never is. */
bool field_accepts(const Field *field, const void *member);

/* The first field of `object` that is out of range, or NULL. */
const Field *fields_first_invalid(FieldTable table, const void *object);

/* Whether a value is one that the field may have, in the form that field_check gives. */
bool field_fits(const Field *field, const Value *value);

/* Returns an owned copy in its canonical form: { 1, 2, 3 } as a vector, one name as a list of
 * names, 2.0 as an integer. GAIT_BAD_VALUE, with nil, if it does not fit. */
GaitStatus field_check(const Field *field, const Value *given, Value *kept);

/* Adds what a field takes, as in "a finite number from 0 to 1". */
void field_describe(const Field *field, Text *text);

/* Adds "must be ..., not ...", about a value that does not fit. */
void field_describe_mismatch(const Field *field, const Value *given, Text *text);

/* As field_check, with the whole error message: "'name' in WHERE must be ...". `where` may be NULL.
 */
GaitStatus field_check_in(const Field *field, const Value *given, Value *kept, const char *where,
                          Text *error);

/* Puts each entry of an owned table in its canonical form, or reports an error for the first that
 * is not among the fields or does not fit. `noun` is what they are called, as in "unknown key". */
GaitStatus fields_check(const FieldTable *tables, size_t count, Value *entries, const char *noun,
                        const char *where, Text *error);

/* The names that structs hold as numbers. */
typedef struct FieldNames {
    Names layers, actions;
} FieldNames;

/* Writes a value that fits into `object`. False, with that unchanged, if there is no room for a
 * name. */
bool field_store(const Field *field, const Value *value, FieldNames *names, void *object);

/* Stores each entry of a table that names a field and fits it. Returns whether all did. */
bool fields_store(FieldTable table, const Value *entries, FieldNames *names, void *object);

/* The reverse of field_store. Of layers, flags and actions it knows only "all" and none. */
Value field_load(const Field *field, const void *object);
