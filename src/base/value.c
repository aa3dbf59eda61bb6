#include "base/value.h"

#include "base/spline_def.h"

#include <math.h>
#include <stdlib.h>

const Value NIL = {.type = GAIT_TYPE_NIL};

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

bool value_is_key(const Value *value) {
    if (value->type == GAIT_TYPE_NUMBER) return !isnan(value->number);
    return value_is_handle(value) || (!value_is_nil(value) && value->type <= GAIT_TYPE_STRING);
}

static int compare_strings(GaitString a, GaitString b) {
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : ORDER(a.length, b.length);
}

int value_compare_keys(const Value *a, const Value *b) {
    if (a->type == GAIT_TYPE_INTEGER && b->type == a->type) return ORDER(a->integer, b->integer);
    if (a->type != b->type && !(value_is_number(a) && value_is_number(b)))
        return ORDER(a->type, b->type);
    if (a->type == GAIT_TYPE_STRING) return compare_strings(a->string, b->string);
    if (value_is_handle(a)) return ORDER(a->handle.id, b->handle.id);
    return ORDER(gait_value_number(*a), gait_value_number(*b));
}

static bool tables_equal(GaitTable a, GaitTable b) {
    bool equal = a.length == b.length && a.count == b.count;
    for (size_t i = 0; equal && i < a.length; i++) equal = value_equal(&a.items[i], &b.items[i]);
    for (size_t i = 0; equal && i < a.count; i++)
        equal = value_equal(&a.entries[i].key, &b.entries[i].key) &&
                value_equal(&a.entries[i].value, &b.entries[i].value);
    return equal;
}

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

bool value_equal(const Value *a, const Value *b) {
    if (a->type != b->type) return false;
    switch (a->type) {
    case GAIT_TYPE_NIL: return true;
    case GAIT_TYPE_BOOLEAN: return a->boolean == b->boolean;
    case GAIT_TYPE_INTEGER:
    case GAIT_TYPE_NUMBER: return a->integer == b->integer;
    case GAIT_TYPE_STRING: return compare_strings(a->string, b->string) == 0;
    case GAIT_TYPE_VEC: return same_bits(&a->vec, &b->vec, sizeof a->vec);
    case GAIT_TYPE_QUAT: return same_bits(&a->quat, &b->quat, sizeof a->quat);
    case GAIT_TYPE_TABLE: return tables_equal(a->table, b->table);
    case GAIT_TYPE_SPLINE: return spline_defs_equal(&a->spline, &b->spline);
    default: return a->handle.id == b->handle.id && a->handle.removed == b->handle.removed;
    }
}

void value_free(Value *value) {
    if (value->type == GAIT_TYPE_STRING) memory_free((char *)value->string.text);
    if (value->type == GAIT_TYPE_SPLINE) memory_free((GaitVec3 *)value->spline.points);
    if (value->type == GAIT_TYPE_TABLE) {
        FOR_EACH_ITEM(item, value) value_free((Value *)item);
        FOR_EACH_ENTRY(entry, value) {
            value_free((Value *)&entry->key);
            value_free((Value *)&entry->value);
        }
        memory_free((Value *)value->table.items);
        memory_free((GaitEntry *)value->table.entries);
    }
    value->type = GAIT_TYPE_NIL;
}

static int compare_entries(const void *a, const void *b) { return value_compare_keys(a, b); }

/* `room` is how many more values may be copied. */
static GaitStatus copy_within(const Value *value, Value *copy, int depth, size_t *room);

static GaitStatus copy_table(GaitTable table, Value *copy, int depth, size_t *room) {
    if (depth > VALUE_MAX_DEPTH || table.length > *room || table.count > *room - table.length)
        return GAIT_TOO_LARGE;
    *room -= table.length + table.count;
    Value *items = table.length ? memory_calloc(table.length, sizeof *items) : NULL;
    GaitEntry *entries = table.count ? memory_calloc(table.count, sizeof *entries) : NULL;
    *copy = gait_table((GaitTable){items, table.length, entries, table.count});
    GaitStatus status =
        (table.length && !items) || (table.count && !entries) ? GAIT_NO_MEMORY : GAIT_OK;
    for (size_t i = 0; !status && i < table.length; i++)
        status = copy_within(&table.items[i], &items[i], depth, room);
    for (size_t i = 0; !status && i < table.count; i++) {
        const GaitEntry *entry = &table.entries[i];
        status = value_is_key(&entry->key) ? copy_within(&entry->key, &entries[i].key, depth, room)
                                           : GAIT_BAD_VALUE;
        if (!status) status = copy_within(&entry->value, &entries[i].value, depth, room);
    }
    if (!status && table.count > 1) qsort(entries, table.count, sizeof *entries, compare_entries);
    for (size_t i = 1; !status && i < table.count; i++)
        if (compare_entries(&entries[i - 1], &entries[i]) == 0) status = GAIT_BAD_VALUE;
    return status;
}

static GaitStatus copy_spline(SplineDef def, Value *copy, size_t *room) {
    if (def.count > *room) return GAIT_TOO_LARGE;
    *room -= def.count;
    GaitVec3 *points = memory_alloc(spline_def_bytes(&def));
    if (!points) return GAIT_NO_MEMORY;
    def.points = memcpy(points, (const char *)def.points, spline_def_bytes(&def));
    *copy = gait_spline(def);
    return GAIT_OK;
}

/* A host may have made it. */
static bool is_malformed(const Value *value) {
    GaitTable table = value_table(value);
    if (value->type == GAIT_TYPE_STRING) return value->string.length && !value->string.text;
    if (value->type == GAIT_TYPE_SPLINE) return !spline_def_is_valid(&value->spline);
    return (unsigned)value->type > GAIT_TYPE_CAMERA || (table.length && !table.items) ||
           (table.count && !table.entries);
}

static GaitStatus copy_within(const Value *value, Value *copy, int depth, size_t *room) {
    if ((depth > 0 && value_is_nil(value)) || is_malformed(value)) return GAIT_BAD_VALUE;
    if (value->type == GAIT_TYPE_TABLE) return copy_table(value->table, copy, depth + 1, room);
    if (value->type == GAIT_TYPE_SPLINE) return copy_spline(value->spline, copy, room);
    if (value->type != GAIT_TYPE_STRING) {
        *copy = *value;
        return GAIT_OK;
    }
    size_t length = value->string.length;
    char *text = memory_alloc(length + 1);
    if (!text) return GAIT_NO_MEMORY;
    if (length) memcpy(text, value->string.text, length);
    text[length] = '\0';
    *copy = value_of_bytes(text, length);
    return GAIT_OK;
}

GaitStatus value_copy(const Value *value, Value *copy) {
    size_t room = VALUE_MAX_ITEMS;
    Value made = NIL;
    GaitStatus status = copy_within(value, &made, 0, &room);
    if (status) value_free(&made);
    *copy = made;
    return status;
}

static int compare_to_key(const void *text, const void *entry) {
    const Value *key = &((const GaitEntry *)entry)->key;
    return key->type == GAIT_TYPE_STRING ? strcmp(text, key->string.text)
                                         : ORDER(GAIT_TYPE_STRING, key->type);
}

const Value *value_get(const Value *table, const char *key) {
    GaitTable parts = value_table(table);
    const GaitEntry *entry =
        parts.count ? bsearch(key, parts.entries, parts.count, sizeof *entry, compare_to_key)
                    : NULL;
    return entry ? &entry->value : &NIL;
}

GaitValue gait_value_field(GaitValue table, const char *key) { return *value_get(&table, key); }

/* Its value is nil. */
static bool insert_entry(Value *table, size_t at, const char *text) {
    if (table->type != GAIT_TYPE_TABLE) {
        value_free(table);
        *table = gait_table((GaitTable){0});
    }
    GaitTable *parts = &table->table;
    GaitEntry entry = {gait_string(text), NIL};
    GaitEntry *entries =
        memory_realloc_array((GaitEntry *)parts->entries, parts->count + 1, sizeof entry);
    if (!entries) return false;
    parts->entries = entries;
    if (value_copy(&entry.key, &entry.key)) return false;
    memmove(entries + at + 1, entries + at, (parts->count++ - at) * sizeof entry);
    entries[at] = entry;
    return true;
}

/* Takes ownership of `owned`, leaving it nil, unless memory runs out. */
static bool move_into(Value *table, const char *const *path, Value *owned) {
    if (!*path) {
        value_free(table);
        *table = *owned;
        *owned = NIL;
        return true;
    }
    GaitTable before = value_table(table);
    size_t at = LOWER_BOUND(i, before.count, compare_to_key(*path, &before.entries[i]) > 0);
    bool found = at < before.count && compare_to_key(*path, &before.entries[at]) == 0;
    bool done = !value_is_nil(owned);
    if (!found && !done) return true;
    done = found || insert_entry(table, at, *path);
    GaitEntry *entry = done ? (GaitEntry *)&table->table.entries[at] : NULL;
    done = done && move_into(&entry->value, path + 1, owned);
    if (entry && value_is_nil(&entry->value)) {
        value_free(&entry->key);
        memmove(entry, entry + 1, (--table->table.count - at) * sizeof *entry);
    }
    if (value_is_empty(table)) value_free(table);
    return done;
}

GaitStatus value_put(Value *table, const char *const *path, const Value *value) {
    Value copy;
    GaitStatus status = value_copy(value, &copy);
    if (!status && !move_into(table, path, &copy)) status = GAIT_NO_MEMORY;
    value_free(&copy);
    return status;
}

void value_describe(const Value *value, Text *text) {
    static const char *const nouns[] = {[GAIT_TYPE_NIL] = "nil",
                                        [GAIT_TYPE_VEC] = "a gait.vec",
                                        [GAIT_TYPE_QUAT] = "a gait.quat",
                                        [GAIT_TYPE_TABLE] = "that table",
                                        [GAIT_TYPE_WORLD] = "a gait.world",
                                        [GAIT_TYPE_CHARACTER] = "a gait.character",
                                        [GAIT_TYPE_BODY] = "a gait.body",
                                        [GAIT_TYPE_CAMERA] = "a gait.camera",
                                        [GAIT_TYPE_SPLINE] = "a gait.spline"};
    double number = gait_value_number(*value);
    if (value->type == GAIT_TYPE_STRING)
        text_add(text, "the string '%.200s'", value->string.text);
    else if (value->type == GAIT_TYPE_BOOLEAN)
        text_add(text, value->boolean ? "true" : "false");
    else if (isnan(number))
        text_add(text, "NaN");
    else if (value_is_number(value))
        text_add(text, "%.14g", number);
    else
        text_add(text, "%s", nouns[value->type]);
}
