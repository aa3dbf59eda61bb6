/* Models as gait/model.h shows them. `gait` has models.c for that, and `gait-motor`, in which
 * nothing has a model, motor_only.c. */
#pragma once

#include "api/embedding.h"

/* The world keeps what it gives for as long as anything else holds the model. NULL gives NULL. */
GaitStatus models_publish(World *world, const Model *model, const GaitModel **out);
/* Between an enter and its leave. */
GaitStatus models_publish_body(World *world, BodyId body, const GaitModel **out);

/* Drops those that nothing else holds, or `all`. */
void models_collect(World *world, bool all);

/* A matrix for each binding, from one for each joint. */
GaitStatus models_skin(const Model *model, const mat4s *joints, Matrices *skin);

GaitStatus models_decode(const GaitImage *image, GaitPixels *out);
