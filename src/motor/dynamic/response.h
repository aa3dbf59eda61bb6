/* How a dynamic body would respond to impulses, if nothing else touched it. Whatever does touch it
 * can only make it harder to move, so an impulse that is worked out from this never overshoots. */
#pragma once

#include "motor/dynamic/impulse.h"

/* A point of a body. */
typedef struct BodyPoint {
    const Body *body;
    vec3s arm; /* from its centre of mass, in the world's axes */
} BodyPoint;

BodyPoint body_point(const Body *body, Point point);

/* The speed that a point gains along a unit direction, for each N·s that it is given along it. */
float point_inverse_mass(BodyPoint point, vec3s direction);

/* What its velocity would be after the impulses so far. */
vec3s point_velocity(const BodyImpulses *impulses, BodyPoint point);

/* A body's entry, which is added if need be. NULL if memory runs out. */
BodyImpulse *impulses_entry(BodyImpulses *impulses, BodyId body);

/* False if memory runs out. */
bool impulses_add(BodyImpulses *impulses, BodyPoint point, vec3s impulse, bool wakes);
