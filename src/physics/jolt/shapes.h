/* Gait's shapes as Jolt's. */
#pragma once

#include "physics/jolt/common.h"

#include <Jolt/Physics/Collision/Shape/Shape.h>

void shapes_register();

const JPH::Shape *shape_of(const SolverStep &step, uint32_t index);

SolverBytes bake_hull(const vec3s *points, size_t count);
