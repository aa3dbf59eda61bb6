/* Where a level's floors are. Rays cannot tell, since they meet both sides of a triangle alike. */
#pragma once

#include "import/model.h"

/* Spreads points over the nearly level triangles that face up, or, in a model that has none, down.
 * They are densest where the model has the most detail. Returns `capacity` of them, or none. */
size_t model_sample_floors(const Model *model, vec3s *points, size_t capacity);
