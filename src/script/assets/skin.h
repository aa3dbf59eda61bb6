/* A rigged model's vertices where its joints put them, for measuring the soles of its feet. */
#pragma once

#include "animation/animator/sole.h"
#include "import/model.h"

/* `skin` is from model_skin_matrices. */
vec3s model_skin_vertex(const ModelVertex *vertex, const mat4s *skin);

/* At rest. `points` has room for every vertex, and their count is given back. */
size_t model_skin_points(const Model *model, SkinPoint *points);
