/* The mesh, hull or height field that a GaitBodyDef describes. */
#pragma once

#include "api/call.h"

/* Returns the world's own, which lasts until the call ends unless a body is given it. */
GaitStatus api_body_mesh(World *world, const GaitBodyDef *def, BodyShape shape, Mesh **out);

GaitStatus api_check_scale(World *world, double scale);
