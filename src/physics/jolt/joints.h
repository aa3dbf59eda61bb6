/* Gait's joints as Jolt's constraints. */
#pragma once

#include "physics/jolt/common.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

/* With the impulses of the last tick. */
JPH::TwoBodyConstraint *constraint_of(const SolverJoint &joint, float substeps, JPH::Body &first,
                                      JPH::Body &second);

/* Gives the joint those of this tick. */
void read_impulses(const JPH::Constraint &constraint, float substeps, SolverJoint &joint);
