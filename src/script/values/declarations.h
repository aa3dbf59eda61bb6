/* Fields as the tables that the library knows them by, and Lua's values checked against them. */
#pragma once

#include "script/values/encode.h"

/* Pushes { [name] = { type, min, max, choices, optional, fixed, unit, help } } onto the table on
 * top of the stack. With a `kind` below KIND_COUNT, each has its default too. */
void bind_add_declarations(lua_State *L, FieldTable table, Kind kind);

/* As bind_to_plain, for a value that a field is to have. If it is not plain data, this pushes and
 * gives an error message that starts "must be". Otherwise it returns NULL. */
const char *bind_to_field_value(lua_State *L, int index, const Binding *binding, const Field *field,
                                Value *out);

/* The value at `index` in its canonical form, which lasts while what this has pushed stays on the
 * stack. It raises if the value does not fit. */
const Value *bind_check_field(lua_State *L, int index, const Field *field, const char *where);
