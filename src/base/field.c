#include "base/field.h"

#include <math.h>
#include <string.h>

size_t field_type_size(FieldType type) {
    static const size_t sizes[FIELD_TYPE_COUNT] = {
        [FIELD_BOOL] = 1,   [FIELD_INT] = 4,   [FIELD_U32] = 4,    [FIELD_U64] = 8,
        [FIELD_LAYERS] = 4, [FIELD_FLOAT] = 4, [FIELD_DOUBLE] = 8, [FIELD_VEC] = 12,
        [FIELD_POINT] = 24, [FIELD_QUAT] = 16,
    };
    return sizes[type];
}

static bool is_unbounded(const Field *field) { return field->min == 0 && field->max == 0; }

static bool accepts_double(const Field *field, double value) {
    return is_unbounded(field) ? isfinite(value) : value >= field->min && value <= field->max;
}

/* The bounds are rounded as the value was, so that a bound such as 0.01 admits itself. */
static bool accepts_float(const Field *field, float value) {
    if (is_unbounded(field)) return isfinite(value);
    return value >= (float)field->min && value <= (float)field->max;
}

bool field_accepts(const Field *field, const void *value) {
    const float *floats = value;
    const double *doubles = value;
    switch (field->type) {
    case FIELD_BOOL: return *(const uint8_t *)value <= 1;
    case FIELD_INT: return accepts_double(field, *(const int32_t *)value);
    case FIELD_U32: return accepts_double(field, *(const uint32_t *)value);
    case FIELD_FLOAT: return accepts_float(field, floats[0]);
    case FIELD_DOUBLE: return accepts_double(field, doubles[0]);
    case FIELD_VEC:
        return accepts_float(field, floats[0]) && accepts_float(field, floats[1]) &&
               accepts_float(field, floats[2]);
    case FIELD_POINT:
        return accepts_double(field, doubles[0]) && accepts_double(field, doubles[1]) &&
               accepts_double(field, doubles[2]);
    case FIELD_QUAT: {
        float length_squared = 0;
        for (int i = 0; i < 4; i++) length_squared += floats[i] * floats[i];
        return fabsf(length_squared - 1) < 1e-3f;
    }
    default: return true;
    }
}

const Field *fields_first_invalid(FieldTable table, const void *object) {
    for (const Field *field = table.fields; field < table.fields + table.count; field++) {
        const char *value = (const char *)object + field->offset;
        for (size_t i = 0; i == 0 || i < field->length; i++)
            if (!field_accepts(field, value + i * field->stride)) return field;
    }
    return NULL;
}

bool fields_equal(FieldTable table, const void *a, const void *b) {
    for (const Field *field = table.fields; field < table.fields + table.count; field++) {
        for (size_t i = 0; i == 0 || i < field->length; i++) {
            size_t at = field->offset + i * field->stride;
            if (memcmp((const char *)a + at, (const char *)b + at, field_type_size(field->type)) !=
                0)
                return false;
        }
    }
    return true;
}

const Field *fields_find(FieldTable table, const char *name) {
    for (size_t i = 0; i < table.count; i++)
        if (strcmp(table.fields[i].name, name) == 0) return &table.fields[i];
    return NULL;
}
