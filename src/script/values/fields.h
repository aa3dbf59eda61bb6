/* The members of a struct that has a field table, between Lua and C. */
#pragma once

#include "script/values/values.h"

void bind_push_field(lua_State *L, const Field *field, const void *object);

/* Writes the value at `index` into `object`, unless it is out of the field's range. */
void bind_check_field(lua_State *L, int index, const Field *field, World *world, void *object);

/* Pushes { [name] = { default =, min =, max =, unit =, help =, type = } } for parameters. */
void bind_push_declarations(lua_State *L, FieldTable table, const void *defaults);
