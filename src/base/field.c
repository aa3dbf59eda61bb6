#include "base/field.h"

#include "base/spline_def.h"

#include <float.h>
#include <math.h>

const char *const field_type_names[] = {
    "boolean", "integer", "integer",   "integer", "layers", "number", "number", "vec",
    "vec",     "quat",    "color",     "choice",  "names",  "action", "string", "names",
    "points",  "spline",  "character", "body",    "target", "table",  "any"};

#define UNIT_LENGTH_TOLERANCE 1e-3 /* on its square */

const Field *fields_find(FieldTable table, const char *name) {
    FOR_EACH_FIELD(field, table)
    if (field->name[0] == name[0] && strcmp(field->name, name) == 0) return field;
    return NULL;
}

void fields_suggest(FieldTable table, Suggestion *suggestion) {
    FOR_EACH_FIELD(field, table) suggestion_consider(suggestion, field->name);
}

int field_choice(const Field *field, const char *text) {
    for (int i = 0; text && field->choices[i]; i++)
        if (strcmp(text, field->choices[i]) == 0) return i;
    return -1;
}

static bool in_range(const Field *field, double number) {
    if (field_is_bounded(field)) return number >= field->min && number <= field->max;
    return isfinite(number);
}

/* The bounds are rounded as the number was, so that a bound such as 0.01 admits itself. */
static bool float_in_range(const Field *field, float number) {
    if (field_is_bounded(field)) return number >= (float)field->min && number <= (float)field->max;
    return isfinite(number);
}

static bool is_unit(GaitQuat q) {
    return fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < UNIT_LENGTH_TOLERANCE;
}

bool field_accepts(const Field *field, const void *member) {
    const float *f = member;
    const double *d = member;
    switch (field->type) {
    case FIELD_BOOL: return *(const uint8_t *)member <= 1;
    case FIELD_INT: return in_range(field, *(const int32_t *)member);
    case FIELD_U32: return in_range(field, *(const uint32_t *)member);
    case FIELD_U64: return in_range(field, (double)*(const uint64_t *)member);
    case FIELD_FLOAT: return float_in_range(field, f[0]);
    case FIELD_DOUBLE: return in_range(field, d[0]);
    case FIELD_VEC:
        return float_in_range(field, f[0]) && float_in_range(field, f[1]) &&
               float_in_range(field, f[2]);
    case FIELD_POINT:
        return in_range(field, d[0]) && in_range(field, d[1]) && in_range(field, d[2]);
    case FIELD_QUAT: return is_unit((GaitQuat){f[0], f[1], f[2], f[3]});
    default: return true;
    }
}

const Field *fields_first_invalid(FieldTable table, const void *object) {
    FOR_EACH_FIELD(field, table) {
        const char *member = (const char *)object + field->offset;
        for (size_t i = 0; i == 0 || i < field->length; i++)
            if (!field_accepts(field, member + i * field->stride)) return field;
    }
    return NULL;
}

/* A vector that has no bounds of its own is a place, or a direction of such a length. */
static Field component_of(const Field *field) {
    if (field->type == FIELD_COLOR) return (Field){.max = 1};
    if (field_is_bounded(field)) return *field;
    return (Field){.min = -GAIT_MAX_COORDINATE, .max = GAIT_MAX_COORDINATE};
}

static bool vec_fits(const Field *field, const Value *value) {
    Field part = component_of(field);
    return value->type == GAIT_TYPE_VEC && in_range(&part, value->vec.x) &&
           in_range(&part, value->vec.y) && in_range(&part, value->vec.z);
}

static bool is_list(const Value *value) {
    return value->type == GAIT_TYPE_TABLE && value->table.count == 0;
}

/* The first item that is not a name which the field allows, or NULL. */
static const Value *wrong_name(const Field *field, const Value *list) {
    FOR_EACH_ITEM(item, list)
    if (!value_text(item) || (field->choices && field_choice(field, value_text(item)) < 0))
        return item;
    return NULL;
}

static bool names_fit(const Field *field, const Value *value) {
    return is_list(value) && !wrong_name(field, value);
}

static bool layers_fit(const Field *field, const Value *value) {
    const Value *except = value_get(value, "except");
    if (!value_is_nil(except) && value->table.count + value->table.length > 1) return false;
    if (!value_is_nil(except)) value = except;
    return value_text(value) || names_fit(field, value);
}

static bool points_fit(const Field *field, const Value *value) {
    FOR_EACH_ITEM(item, value)
    if (!vec_fits(field, item)) return false;
    return is_list(value);
}

bool field_fits(const Field *field, const Value *value) {
    GaitType type = value->type;
    if (type == GAIT_TYPE_BOOLEAN && !value->boolean && field->optional) return true;
    switch (field->type) {
    case FIELD_BOOL: return type == GAIT_TYPE_BOOLEAN;
    case FIELD_INT:
    case FIELD_U32:
    case FIELD_U64: return type == GAIT_TYPE_INTEGER && in_range(field, (double)value->integer);
    case FIELD_FLOAT:
    case FIELD_DOUBLE: return value_is_number(value) && in_range(field, gait_value_number(*value));
    case FIELD_VEC:
    case FIELD_POINT:
    case FIELD_COLOR: return vec_fits(field, value);
    case FIELD_QUAT: return type == GAIT_TYPE_QUAT && is_unit(value->quat);
    case FIELD_LAYERS: return layers_fit(field, value);
    case FIELD_CHOICE: return field_choice(field, value_text(value)) >= 0;
    case FIELD_ACTION:
    case FIELD_STRING: return type == GAIT_TYPE_STRING;
    case FIELD_FLAGS:
    case FIELD_NAMES: return names_fit(field, value);
    case FIELD_POINTS: return points_fit(field, value);
    case FIELD_SPLINE: return type == GAIT_TYPE_SPLINE;
    case FIELD_CHARACTER: return type == GAIT_TYPE_CHARACTER;
    case FIELD_BODY: return type == GAIT_TYPE_BODY;
    case FIELD_TARGET:
        return type == GAIT_TYPE_BODY || type == GAIT_TYPE_CHARACTER || vec_fits(field, value);
    case FIELD_TABLE: return type == GAIT_TYPE_TABLE;
    default: return type != GAIT_TYPE_NIL && (type != GAIT_TYPE_NUMBER || !isnan(value->number));
    }
}

/* From { 1, 2, 3 } or { x = 1, y = 2, z = 3 }. */
static bool read_components(const Value *value, double *components, size_t count) {
    static const char *const keys[] = {"x", "y", "z", "w"};
    GaitTable table = value_table(value);
    if (table.length != 0 && table.length != count) return false;
    for (size_t i = 0; i < count; i++) {
        const Value *component = table.length ? &table.items[i] : value_get(value, keys[i]);
        if (!value_is_number(component)) return false;
        components[i] = gait_value_number(*component);
    }
    return true;
}

static void make_vec(Value *owned) {
    double xyz[3];
    if (!read_components(owned, xyz, 3)) return;
    value_free(owned);
    *owned = gait_vec((GaitVec3){xyz[0], xyz[1], xyz[2]});
}

/* One that is of unit length as floats go stays as it is, to the bit. */
static void make_quat(Value *owned) {
    double q[4];
    if (owned->type == GAIT_TYPE_QUAT)
        memcpy(q, &owned->quat, sizeof q);
    else if (!read_components(owned, q, 4))
        return;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (!(length > 0 && isfinite(length))) return;
    if (owned->type == GAIT_TYPE_QUAT && fabs(length - 1) < 8 * FLT_EPSILON) length = 1;
    value_free(owned);
    *owned = gait_quat((GaitQuat){(float)(q[0] / length), (float)(q[1] / length),
                                  (float)(q[2] / length), (float)(q[3] / length)});
}

static GaitStatus make_list(Value *owned) {
    if (!value_text(owned)) return GAIT_OK;
    Value name = *owned, list = value_of_list(&name, 1);
    GaitStatus status = value_copy(&list, owned);
    value_free(&name);
    return status;
}

/* Of a list of points, which is a loop if it ends where it starts. Anything else stays as it is. */
static GaitStatus make_spline(Value *owned) {
    FOR_EACH_ITEM(item, owned) make_vec((Value *)item);
    size_t count = value_table(owned).length;
    if (count < 2 || !points_fit(&(Field){0}, owned)) return GAIT_OK;
    GaitVec3 *points = memory_calloc(count, sizeof *points);
    if (!points) return GAIT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) points[i] = owned->table.items[i].vec;
    value_free(owned);
    *owned = gait_spline(
        (SplineDef){points, count, .closed = spline_points_coincide(points[0], points[count - 1])});
    return spline_def_is_valid(&owned->spline) ? GAIT_OK : GAIT_BAD_VALUE;
}

static GaitStatus normalise(FieldType type, Value *owned) {
    switch (type) {
    case FIELD_INT:
    case FIELD_U32:
    case FIELD_U64:
        if (owned->type == GAIT_TYPE_NUMBER && fabs(owned->number) < 0x1p63 &&
            owned->number == floor(owned->number))
            *owned = gait_integer((int64_t)owned->number);
        return GAIT_OK;
    case FIELD_VEC:
    case FIELD_POINT:
    case FIELD_TARGET:
    case FIELD_COLOR: make_vec(owned); return GAIT_OK;
    case FIELD_POINTS: FOR_EACH_ITEM(item, owned) make_vec((Value *)item); return GAIT_OK;
    case FIELD_SPLINE: return make_spline(owned);
    case FIELD_QUAT: make_quat(owned); return GAIT_OK;
    case FIELD_FLAGS:
    case FIELD_NAMES: return make_list(owned);
    case FIELD_LAYERS: return make_list((Value *)value_get(owned, "except"));
    default: return GAIT_OK;
    }
}

GaitStatus field_check(const Field *field, const Value *given, Value *kept) {
    GaitStatus status = value_copy(given, kept);
    if (!status) status = normalise(field->type, kept);
    if (!status && !field_fits(field, kept)) status = GAIT_BAD_VALUE;
    if (status) value_free(kept);
    return status;
}

static void describe_range(const Field *field, Text *text) {
    bool has_min = field_is_bounded(field) && field->min > -DBL_MAX;
    bool has_max = field_is_bounded(field) && field->max < DBL_MAX;
    if (has_min && has_max)
        text_add(text, " from %g to %g", field->min, field->max);
    else if (has_min || has_max)
        text_add(text, has_min ? " of at least %g" : " of at most %g",
                 has_min ? field->min : field->max);
}

void field_describe(const Field *field, Text *text) {
    static const char *const phrases[FIELD_TYPE_COUNT] = {
        [FIELD_BOOL] = "true or false",
        [FIELD_LAYERS] = "a layer's name, a list of them, { except = names } or \"all\"",
        [FIELD_QUAT] = "a rotation, such as gait.quat({ 0, 1, 0 }, 90)",
        [FIELD_COLOR] = "{ red, green, blue }, each from 0 to 1",
        [FIELD_ACTION] = "the name of an action",
        [FIELD_STRING] = "a string",
        [FIELD_NAMES] = "a name or a list of names",
        [FIELD_POINTS] = "a list of points, each { x, y, z }",
        [FIELD_SPLINE] = "a list of points, each { x, y, z }, or a gait.spline",
        [FIELD_CHARACTER] = "a character",
        [FIELD_BODY] = "a body",
        [FIELD_TARGET] = "a point, a body or a character",
        [FIELD_TABLE] = "a table",
        [FIELD_ANY] = "plain data"};
    if (field->choices) {
        for (int i = 0; field->choices[i]; i++)
            text_add(text, i ? ", %s" : "one of %s", field->choices[i]);
    } else if (phrases[field->type]) {
        text_add(text, "%s", phrases[field->type]);
    } else if (field->type == FIELD_VEC || field->type == FIELD_POINT) {
        text_add(text, "a vector, { x, y, z }, of finite numbers within %g of zero",
                 component_of(field).max);
    } else {
        text_add(text, field->type < FIELD_FLOAT ? "a whole number"
                       : isinf(field->max)       ? "a number"
                                                 : "a finite number");
        describe_range(field, text);
    }
}

/* Adds what keeps a list from being a spline. */
static void describe_wrong_points(const Value *list, Text *text) {
    FOR_EACH_ITEM(item, list) {
        double xyz[3];
        Value point =
            read_components(item, xyz, 3) ? gait_vec((GaitVec3){xyz[0], xyz[1], xyz[2]}) : *item;
        if (vec_fits(&(Field){0}, &point)) continue;
        text_add(text, "a list whose item %d is ", (int)(item - list->table.items) + 1);
        if (point.type == GAIT_TYPE_VEC)
            text_add(text, "(%g, %g, %g)", point.vec.x, point.vec.y, point.vec.z);
        else if (point.type == GAIT_TYPE_TABLE)
            text_add(text, "not three numbers");
        else
            value_describe(item, text);
        return;
    }
    if (list->table.length > GAIT_MAX_SPLINE_POINTS)
        text_add(text, "a list of over %d points", GAIT_MAX_SPLINE_POINTS);
    else
        text_add(text, "a list of fewer than two different points");
}

void field_describe_mismatch(const Field *field, const Value *given, Text *text) {
    const Value *item =
        field->choices && field->type != FIELD_CHOICE ? wrong_name(field, given) : NULL;
    const Value *culprit = item ? item : given;
    text_add(text, "must be ");
    field_describe(field, text);
    text_add(text, ", not ");
    double xyz[3];
    bool takes_vec =
        field->type == FIELD_VEC || field->type == FIELD_POINT || field->type == FIELD_COLOR;
    if (takes_vec && given->type == GAIT_TYPE_VEC) memcpy(xyz, &given->vec, sizeof xyz);
    if (takes_vec && (given->type == GAIT_TYPE_VEC || read_components(given, xyz, 3)))
        text_add(text, "(%g, %g, %g)", xyz[0], xyz[1], xyz[2]);
    else if (field->type == FIELD_SPLINE && is_list(given))
        describe_wrong_points(given, text);
    else
        value_describe(culprit, text);
    if (!field->choices || !value_text(culprit)) return;
    Suggestion suggestion = {.word = value_text(culprit)};
    for (int i = 0; field->choices[i]; i++) suggestion_consider(&suggestion, field->choices[i]);
    text_add_suggestion(text, &suggestion);
}

GaitStatus field_check_in(const Field *field, const Value *given, Value *kept, const char *where,
                          Text *error) {
    GaitStatus status = field_check(field, given, kept);
    if (status != GAIT_BAD_VALUE) return status;
    text_add(error, "'%s'%s%s ", field->name, where ? " in " : "", where ? where : "");
    field_describe_mismatch(field, given, error);
    return status;
}

GaitStatus fields_check(const FieldTable *tables, size_t count, Value *entries, const char *noun,
                        const char *where, Text *error) {
    FOR_EACH_ENTRY(entry, entries) {
        Suggestion suggestion = {.word = value_text(&entry->key) ? entry->key.string.text : ""};
        const Field *field = NULL;
        for (size_t i = 0; !field && i < count; i++)
            field = fields_find(tables[i], suggestion.word);
        if (!field) {
            for (size_t i = 0; i < count; i++) fields_suggest(tables[i], &suggestion);
            text_add(error, "unknown %s '%s' in %s", noun, suggestion.word, where);
            text_add_suggestion(error, &suggestion);
            return GAIT_UNKNOWN_NAME;
        }
        if (field->type != FIELD_LAYERS && field->type != FIELD_QUAT &&
            field_fits(field, &entry->value))
            continue;
        Value kept;
        GaitStatus status = field_check_in(field, &entry->value, &kept, where, error);
        if (status) return status;
        value_free((Value *)&entry->value);
        *(Value *)&entry->value = kept;
    }
    return GAIT_OK;
}

static bool add_layer(const Value *name, Names *layers, uint32_t *mask) {
    int layer = names_add(layers, value_text(name));
    if (layer != NO_NAME) *mask |= 1u << layer;
    return layer != NO_NAME;
}

static bool store_layers(const Value *value, Names *layers, uint32_t *member) {
    const Value *except = value_get(value, "except"),
                *listed = value_is_nil(except) ? value : except;
    bool is_all = value_is_text(value, "all");
    uint32_t mask = 0;
    if (value_text(listed) && !is_all && !add_layer(listed, layers, &mask)) return false;
    FOR_EACH_ITEM(name, listed)
    if (!add_layer(name, layers, &mask)) return false;
    *member = is_all || listed == except ? ~mask : mask;
    return true;
}

bool field_store(const Field *field, const Value *value, FieldNames *names, void *object) {
    void *member = (char *)object + field->offset;
    float *f = member;
    uint32_t mask = 0;
    switch (field->type) {
    case FIELD_BOOL: *(bool *)member = value->boolean; break;
    case FIELD_INT:
    case FIELD_U32: *(uint32_t *)member = (uint32_t)value->integer; break;
    case FIELD_U64: *(int64_t *)member = value->integer; break;
    case FIELD_LAYERS: return store_layers(value, &names->layers, member);
    case FIELD_FLOAT: *f = (float)gait_value_number(*value); break;
    case FIELD_DOUBLE: *(double *)member = gait_value_number(*value); break;
    case FIELD_POINT: *(GaitVec3 *)member = value->vec; break;
    case FIELD_QUAT: f[3] = (float)value->quat.w; __attribute__((fallthrough));
    case FIELD_VEC:
    case FIELD_COLOR:
        f[0] = (float)value->vec.x, f[1] = (float)value->vec.y, f[2] = (float)value->vec.z;
        break;
    case FIELD_CHOICE: *(int32_t *)member = field_choice(field, value_text(value)); break;
    case FIELD_FLAGS:
        FOR_EACH_ITEM(name, value) mask |= 1u << field_choice(field, value_text(name));
        *(uint32_t *)member = mask;
        break;
    case FIELD_ACTION: {
        int action = value_text(value) ? names_add(&names->actions, value_text(value)) : NO_NAME;
        if (value_text(value) && action == NO_NAME) return false;
        *(int32_t *)member = action;
        break;
    }
    default: *(Value *)member = *value;
    }
    return true;
}

bool fields_store(FieldTable table, const Value *entries, FieldNames *names, void *object) {
    bool all = true;
    FOR_EACH_ENTRY(entry, entries) {
        const Field *field =
            value_text(&entry->key) ? fields_find(table, entry->key.string.text) : NULL;
        all &= field && field_fits(field, &entry->value) &&
               field_store(field, &entry->value, names, object);
    }
    return all;
}

Value field_load(const Field *field, const void *object) {
    const void *member = (const char *)object + field->offset;
    const float *f = member;
    switch (field->type) {
    case FIELD_BOOL: return gait_boolean(*(const bool *)member);
    case FIELD_INT: return gait_integer(*(const int32_t *)member);
    case FIELD_U32: return gait_integer(*(const uint32_t *)member);
    case FIELD_U64: return gait_integer(*(const int64_t *)member);
    case FIELD_LAYERS: return *(const uint32_t *)member ? gait_string("all") : gait_boolean(false);
    case FIELD_FLOAT: return gait_number(*f);
    case FIELD_DOUBLE: return gait_number(*(const double *)member);
    case FIELD_VEC:
    case FIELD_COLOR: return gait_vec((GaitVec3){f[0], f[1], f[2]});
    case FIELD_POINT: return gait_vec(*(const GaitVec3 *)member);
    case FIELD_QUAT: return gait_quat((GaitQuat){f[0], f[1], f[2], f[3]});
    case FIELD_CHOICE: return gait_string(field->choices[*(const int32_t *)member]);
    case FIELD_FLAGS: return gait_table((GaitTable){0});
    case FIELD_ACTION: return gait_boolean(false);
    default: return *(const Value *)member;
    }
}
