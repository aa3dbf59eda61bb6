/* Getting the solver, which is loaded once for the process. */
#pragma once

#include "base/text.h"
#include "physics/solver.h"

/* NULL if it cannot be had, and then the reason is added to `error`. */
const Solver *solver_load(Text *error);
