/* The keys that give a body its size. */
#pragma once

#include "world/state/world.h"

#define MIN_BODY_SIZE 1e-4 /* metres, for a radius or a height */
#define MAX_BODY_SIZE 1e6

/* By BodyShape, and then NULL. */
extern const char *const shape_names[];

/* Of the box around it, in its own frame. */
vec3s body_size(const Body *body);

/* Stores a value that fits "size", "radius" or "height", if the body's shape can take that. The
 * result is still for body_check_shape to accept. */
GaitStatus body_store_size(World *world, Body *body, const char *key, const Value *value);
