/* What lies near a character: gathered once, then asked several questions.
 *
 * Everything is in a frame that the caller chooses. Boxes and hulls are met as the triangles of
 * their faces. Contacts come in one fixed order whatever a cache holds (triangles by body id;
 * then round shapes and the insides of the others, by id), so a tie may simply go to the first. */
#pragma once

#include "collision/kernels/nearby_query.h"
#include "collision/shapes/contact.h"
#include "collision/space.h"

/* Scratch for one thread. It grows to any number of triangles and keeps its memory. */
typedef struct Nearby Nearby;

Nearby *nearby_create(void);
void nearby_destroy(Nearby *nearby);

/* The functions below that give a bool give false only when memory runs out. */

/* Replaces what was gathered. Triggers are left out. `cache` may be NULL. */
bool nearby_gather(Nearby *nearby, const Space *space, NearbyCache *cache,
                   const NearbyQuery *query);

/* Appends a separating plane for everything whose separation to the capsule is below
 * `max_separation`: moved by d, the capsule is clear of it if separation + dot(normal, d) >= 0. A
 * separation of -radius or less means that the axis crosses a triangle or is inside a convex
 * body, and the normal is then only a hint. Fastest when the capsule's axis lies along the
 * frame's y. */
bool nearby_planes(const Nearby *nearby, const Capsule *capsule, float max_separation,
                   Contacts *contacts);

/* Lowers a sphere along -y from far above, onto each thing alone, and appends where it stops.
 * `distance` is how far below `center` its centre then is, negative for above; only those
 * from `min_distance` to `max_distance` are kept. */
bool nearby_cast_down(const Nearby *nearby, vec3s center, float radius, float min_distance,
                      float max_distance, Contacts *contacts);

/* Moves any capsule along a unit direction, against each thing alone, and appends the first touch
 * with each. `distance` is how far it travelled: 0 if it starts overlapping and is not moving
 * away. To test a long move for free flight, use space_cast_capsule, which needs no gathering. */
bool nearby_sweep(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                  Contacts *contacts);
