/* Godot's Shape3D resources as Gait's shapes. */
#pragma once

#include "binding/variant.h"
#include "gait/body.h"

/* Sets the shape of `def`, whose arrays are then temporaries. `place` is where the shape is, with
 * any scale, and becomes where the body is, with none. Gives NULL, or why Gait cannot take it. */
const char *shape_describe(Var shape, Transform *place, GaitBodyDef *def);
