#include "script/values/declarations.h"

#include "script/sandbox/weak_table.h"
#include "script/values/decode.h"
#include "script/values/open.h"
#include "script/values/values.h"

#include <float.h>

static void push_declaration(lua_State *L, const Field *field) {
    lua_newtable(L);
    bind_set_text(L, "type", field_type_names[field->type]);
    bind_set_text(L, "unit", field->unit);
    bind_set_text(L, "help", field->help);
    if (field->optional) bind_set_boolean(L, "optional", true);
    if (field->fixed) bind_set_boolean(L, "fixed", true);
    if (field_is_bounded(field)) bind_set_number(L, "min", field->min);
    if (field_is_bounded(field) && field->max != DBL_MAX) bind_set_number(L, "max", field->max);
    if (!field->choices) return;
    lua_newtable(L);
    for (int i = 0; field->choices[i]; i++) {
        lua_pushstring(L, field->choices[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "choices");
}

void bind_add_declarations(lua_State *L, FieldTable table, Kind kind) {
    FOR_EACH_FIELD(field, table) {
        Value usual = kind < KIND_COUNT ? settings_default_value(kind, field) : NIL;
        push_declaration(L, field);
        bind_push_value(L, &usual);
        lua_setfield(L, -2, "default");
        lua_setfield(L, -2, field->name);
    }
}

static Text *empty_text(lua_State *L) {
    Text *text = &bind_scratch(L)->text;
    text->count = 0;
    return text;
}

const char *bind_to_field_value(lua_State *L, int index, const Binding *binding, const Field *field,
                                Value *out) {
    const char *obstacle = bind_to_plain(
        L, index, (Encoder){.binding = binding, .refuses_nan = field->type >= FIELD_TABLE}, out);
    if (!obstacle) return NULL;
    if (field->type == FIELD_ANY || (field->type == FIELD_TABLE && lua_istable(L, index)))
        return lua_pushfstring(L, "must be plain data, without %s, not %s", obstacle,
                               lua_istable(L, index) ? "that table" : obstacle);
    Text *expected = empty_text(L);
    field_describe(field, expected);
    return lua_pushfstring(L, "must be %s, not %s", text_of(expected),
                           lua_istable(L, index) ? "that table" : obstacle);
}

const Value *bind_check_field(lua_State *L, int index, const Field *field, const char *where) {
    Value given;
    const char *static_error = bind_to_field_value(L, index, NULL, field, &given);
    if (static_error) bind_fail(L, "'%s' in %s %s", field->name, where, static_error);
    Value *kept = bind_new_box(L);
    Text *error = empty_text(L);
    GaitStatus status = field_check_in(field, &given, kept, where, error);
    if (status == GAIT_BAD_VALUE) bind_fail(L, "%s", text_of(error));
    bind_check_status(L, status, where);
    return kept;
}

/* Its texts lie in a box, which is its user value. */
typedef struct Declared {
    Field field;
    const char *choices[];
} Declared;

/* Of the declaration at 1. The function's upvalue keeps those that it has read. */
static const Field *field_of(lua_State *L) {
    lua_pushvalue(L, 1);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return lua_touserdata(L, -1);
    Value declaration;
    luaL_checktype(L, 1, LUA_TTABLE);
    bool is_plain = !bind_to_plain(L, 1, (Encoder){.leniency = LENIENCY_FALSE}, &declaration);
    if (!is_plain)
        bind_fail(L, "a declaration must be plain data of under a million items, with no cycle");
    size_t choices = value_table(value_get(&declaration, "choices")).length + 1;
    Declared *declared = lua_newuserdatauv(L, sizeof *declared + choices * sizeof(char *), 1);
    declared->field.name = NULL;
    luaL_argcheck(L, field_declare(&declared->field, &declaration, declared->choices), 1,
                  "unknown type");
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(1));
    return &declared->field;
}

/* accept(declaration, value) -> the value in its canonical form; or nil and an error message, which
 * starts "must be". One that may hold a handle is given back as it is. */
static int l_accept(lua_State *L) {
    lua_settop(L, 2);
    const Field *field = field_of(L);
    Value given;
    const char *static_error = bind_to_field_value(L, 2, NULL, field, &given);
    bool needs_work =
        !static_error &&
        (field->type == FIELD_QUAT || given.type == GAIT_TYPE_TABLE || !field_fits(field, &given));
    Value *kept = needs_work ? bind_new_box(L) : NULL;
    if (kept && field_check(field, &given, kept)) {
        Text *text = empty_text(L);
        field_describe_mismatch(field, &given, text);
        static_error = text_of(text);
    }
    if (static_error) {
        lua_pushnil(L);
        lua_pushstring(L, static_error);
        return 2;
    }
    if (kept && (field->type < FIELD_CHARACTER || kept->type == GAIT_TYPE_VEC))
        return bind_push_value(L, kept);
    lua_settop(L, 2);
    return 1;
}

/* By kind: the declarations of the settings that every script of that kind has. */
static void set_settings(lua_State *L) {
    lua_newtable(L);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FieldTable tables[KIND_TABLES];
        kind_fields(kind, tables);
        lua_newtable(L);
        for (int i = 0; i < KIND_TABLES; i++) bind_add_declarations(L, tables[i], kind);
        lua_setfield(L, -2, kind_names[kind]);
    }
    lua_setfield(L, -2, "settings");
}

void bind_open_declarations(lua_State *L) {
    bind_new_weak_table(L, "k");
    lua_pushcclosure(L, l_accept, 1);
    lua_setfield(L, -2, "accept");
    set_settings(L);
}
