#include "script/values/fields.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

void bind_push_field(lua_State *L, const Field *field, const void *object) {
    const void *value = (const char *)object + field->offset;
    switch (field->type) {
    case FIELD_BOOL: lua_pushboolean(L, *(const bool *)value); break;
    case FIELD_INT: lua_pushinteger(L, *(const int32_t *)value); break;
    case FIELD_U64: lua_pushinteger(L, *(const int64_t *)value); break;
    case FIELD_FLOAT: lua_pushnumber(L, *(const float *)value); break;
    case FIELD_DOUBLE: lua_pushnumber(L, *(const double *)value); break;
    case FIELD_VEC: bind_push_vec3(L, *(const vec3s *)value); break;
    case FIELD_POINT: bind_push_point(L, *(const Point *)value); break;
    case FIELD_QUAT: bind_push_quat(L, *(const versors *)value); break;
    default: lua_pushinteger(L, *(const uint32_t *)value); break;
    }
}

void bind_check_field(lua_State *L, int index, const Field *field, World *world, void *object) {
    void *value = (char *)object + field->offset;
    bool bounded = field->min != 0 || field->max != 0;
    double min = bounded ? field->min : -FLT_MAX, max = bounded ? field->max : FLT_MAX;
    const char *what = field->name;
    index = lua_absindex(L, index);
    switch (field->type) {
    case FIELD_BOOL: *(bool *)value = bind_check_boolean(L, index, what); break;
    case FIELD_LAYERS: *(uint32_t *)value = bind_check_layers(L, index, world); break;
    case FIELD_INT: *(int32_t *)value = (int32_t)bind_check_range(L, index, what, min, max); break;
    case FIELD_FLOAT: *(float *)value = (float)bind_check_range(L, index, what, min, max); break;
    case FIELD_DOUBLE: *(double *)value = bind_check_range(L, index, what, min, max); break;
    case FIELD_VEC: *(vec3s *)value = bind_check_vec3(L, index, what, max); break;
    case FIELD_POINT: *(Point *)value = bind_check_point(L, index, what); break;
    case FIELD_QUAT: *(versors *)value = bind_check_quat(L, index, what); break;
    default: bind_fail(L, "%s cannot be set", what);
    }
}

/* The number that was written in the source: 0.15, where the float is 0.150000006. */
static double as_written(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.6g", value);
    return strtod(text, NULL);
}

static void push_declaration(lua_State *L, const Field *field, const void *defaults) {
    lua_newtable(L);
    if (field->type == FIELD_LAYERS) {
        bind_set_text(L, "type", "layers");
        lua_pushliteral(L, "all");
    } else if (field->type == FIELD_FLOAT) {
        lua_pushnumber(L, as_written(*(const float *)((const char *)defaults + field->offset)));
    } else {
        bind_push_field(L, field, defaults);
    }
    lua_setfield(L, -2, "default");
    if (field->min != 0 || field->max != 0) {
        bind_set_number(L, "min", field->min);
        bind_set_number(L, "max", field->max);
    }
    bind_set_text(L, "unit", field->unit);
    bind_set_text(L, "help", field->help);
}

void bind_push_declarations(lua_State *L, FieldTable table, const void *defaults) {
    lua_newtable(L);
    for (const Field *field = table.fields; field < table.fields + table.count; field++) {
        push_declaration(L, field, defaults);
        lua_setfield(L, -2, field->name);
    }
}
