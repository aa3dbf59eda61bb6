/* Bodies' shapes, as the solver is to see them. Its floats would be too coarse for a floor that is
 * kilometres wide, so it is given only the part that is near the props. */
#pragma once

#include "physics/simulation.h"

/* Sets the shape of `out`, and the participant's anchor. `region` holds all that props can reach.
 */
void shape_describe(Simulation *simulation, Participant *participant, const Bounds *region,
                    SolverBody *out);

/* A SolverStep's `triangles`. */
void shape_visit_triangles(const SolverStep *step, uint32_t body, vec3s low, vec3s high,
                           SolverVisit *visit, void *context);
