/* Plain data in C. A value that came from value_copy or value_read is owned: it is for value_free,
 * and the entries of its tables are in order of key. Every accessor takes a value of any type. */
#pragma once

#include "base/text.h"
#include "gait/value.h"

typedef GaitValue Value;

#define VALUE_MAX_DEPTH 64
#define VALUE_MAX_ITEMS 4000000

extern const Value NIL;

static inline bool value_is_nil(const Value *value) { return value->type == GAIT_TYPE_NIL; }

/* As in Lua: all but nil and false. */
static inline bool value_is_true(const Value *value) {
    return value->type == GAIT_TYPE_BOOLEAN ? value->boolean : !value_is_nil(value);
}

static inline bool value_is_number(const Value *value) {
    return value->type == GAIT_TYPE_NUMBER || value->type == GAIT_TYPE_INTEGER;
}

static inline bool value_is_handle(const Value *value) {
    return value->type >= GAIT_TYPE_WORLD && value->type <= GAIT_TYPE_CAMERA;
}

/* Whether it points to memory, which a copy has to have its own of. */
static inline bool value_has_memory(const Value *value) {
    return value->type == GAIT_TYPE_STRING || value->type == GAIT_TYPE_TABLE ||
           value->type == GAIT_TYPE_SPLINE;
}

/* NULL unless it is a string. */
static inline const char *value_text(const Value *value) {
    return value->type == GAIT_TYPE_STRING ? value->string.text : NULL;
}

static inline bool value_is_text(const Value *value, const char *text) {
    return value->type == GAIT_TYPE_STRING && strcmp(value->string.text, text) == 0;
}

/* Nil for NULL. */
static inline Value value_of_text(const char *text) { return text ? gait_string(text) : NIL; }

static inline Value value_of_bytes(const char *text, size_t length) {
    return (Value){.type = GAIT_TYPE_STRING, .string = {text, length}};
}

static inline Value value_of_handle(GaitType type, uint32_t id) {
    return (Value){.type = type, .handle = {id, false}};
}

static inline Value value_of_list(const Value *items, size_t length) {
    return gait_table((GaitTable){.items = items, .length = length});
}

/* Empty unless it is a table. */
static inline GaitTable value_table(const Value *value) {
    return value->type == GAIT_TYPE_TABLE ? value->table : (GaitTable){0};
}

static inline bool value_is_empty(const Value *value) {
    return value_table(value).length + value_table(value).count == 0;
}

#define FOR_EACH_ITEM(item, value)                                                                 \
    for (const Value *(item) = value_table(value).items;                                           \
         (item) && (item) < (value)->table.items + (value)->table.length; (item)++)

#define FOR_EACH_ENTRY(entry, value)                                                               \
    for (const GaitEntry *(entry) = value_table(value).entries;                                    \
         (entry) && (entry) < (value)->table.entries + (value)->table.count; (entry)++)

/* A key is a boolean, a number, a string or a handle, and that is their order. */
bool value_is_key(const Value *value);
int value_compare_keys(const Value *a, const Value *b);

/* Whether they would be saved as the same bytes. */
bool value_equal(const Value *a, const Value *b);

/* On failure `copy` is nil. GAIT_BAD_VALUE: a table holds nil, or has a wrong or repeated key. */
GaitStatus value_copy(const Value *value, Value *copy);

/* Leaves it nil. */
void value_free(Value *value);

/* Of an owned table. &NIL if there is no such entry. */
const Value *value_get(const Value *table, const char *key);

/* Puts a copy of `value` at the end of a path of keys, making tables on the way. Nil takes the
 * entry out, with each table that this empties. On failure there is no such entry, or it is as it
 * was. */
GaitStatus value_put(Value *table, const char *const *path, const Value *value);

#define PATH(...) ((const char *const[]){__VA_ARGS__, NULL})

/* How a message refers to it: "the string 'x'", "2.5", "a table". */
void value_describe(const Value *value, Text *text);
