/* gait.spline: an immutable value. Equal splines are one userdata, so a spline that passes through
 * the core or a snapshot is not built again. */
#pragma once

#include "math/spline.h"
#include "script/values/handle.h"

/* Of a value whose tag is TAG_SPLINE. */
const Spline *bind_spline_of(lua_State *L, int index);

/* The def must be valid. Returns 1. */
int bind_push_spline(lua_State *L, const SplineDef *def);
