/* The bodies that links depend on: those that the mesh is built from, and triggers that are fixed.
 * Whatever else is about at the time must make no difference. */
#pragma once

#include "collision/query.h"
#include "navigation/links/link.h"

typedef ARRAY(BodyId) BodyIds;

/* Those whose bounds are within `radius`, in order of id. It replaces what `ids` held. */
bool surroundings_gather(const LinkContext *context, Point center, float radius, BodyIds *ids);

/* Whether a sphere, or with no radius a ray, meets one of the solid ones between two points. */
bool surroundings_block(const LinkContext *context, Point from, Point to, float radius);

/* Adds all that a copy of the body would have to a record. Returns whether it has a `surface`,
 * which a script may change unseen. */
bool surroundings_write(World *world, const Body *body, Writer *writer);

/* Adds a copy of a body to another world, at rest, and gives its id there. */
GaitStatus surroundings_copy(World *from, BodyId id, bool keeps_moving, World *to, BodyId *out);
