/* Casts a character's shape straight down, against each triangle and round shape separately.
 *
 * Contact planes cannot say how high a capsule must be to sit on the edge of a step, as the plane
 * there is almost vertical. A cast says so exactly. It does not see other characters. */
#pragma once

#include "motor/move/context.h"

/* The shape is cast this much thinner than its skin, so that it passes the walls that it touches.
 */
#define CAST_CLEARANCE TOUCH

/* Fills `hits`, for the shape between `above` metres over `position` and `below` under it. `floor`
 * says whether a hit's normal is walkable. Hits under the highest tread may be left out. */
void cast_down(MoveContext *context, vec3s position, float above, float below);

/* The same for one sphere, with the skin added to its radius. */
void cast_sphere_down(MoveContext *context, vec3s center, float radius, float above, float below);

/* The height of the feet, or of that sphere's centre, when it touches. */
static inline float hit_height(const Contact *hit) { return -hit->distance; }

/* Whether such a sphere overlaps nothing by more than TOUCH. It overwrites `hits`. */
bool is_sphere_free(MoveContext *context, vec3s center, float radius);
