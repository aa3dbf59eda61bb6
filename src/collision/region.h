/* A space's bodies by their bounds, for whoever does its own collision with them. */
#pragma once

#include "collision/space.h"
#include "collision/tree/body_tree.h"

/* Of a body that the space holds, all the way from where it settled. */
const Bounds *space_body_bounds(const Body *body);

/* Between an advance and its settle: the fraction of the tick for which such a body has moved. */
float space_body_advance(const Body *body);

/* Visits each solid or trigger whose bounds touch these, in no fixed order. */
void space_visit_bodies(const Space *space, Bounds bounds,
                        void (*visit)(const Body *body, void *context), void *context);

/* Those that are moving and awake, or have not settled, in no fixed order. */
size_t space_active_count(const Space *space);
const Body *space_active_at(const Space *space, size_t index);
