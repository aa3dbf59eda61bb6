/* An island is a set of props that may touch on this tick, or are joined. It sleeps and wakes as
 * one. Which props those are, and their order, do not depend on the order in which they are found.
 */
#pragma once

#include "physics/simulation.h"

/* Fills `members` and `order`: the props that are awake or are about to be struck, and all that are
 * in their islands. Each `parent` is then the oldest of the island. */
void islands_find(Simulation *simulation);

/* Zero if they are solved together. */
int members_compare_batches(const Member *a, const Member *b);

/* Holds all that a member can reach on this tick, however it is struck. */
Bounds member_bounds(const Simulation *simulation, const Member *member);

/* In m/s at its origin, and rad/s. */
typedef struct Velocities {
    vec3s linear, spin;
} Velocities;

/* How a body that is no prop moves on this tick, from where it settled. */
Velocities obstacle_velocities(const World *world, const Body *body);

static inline bool velocities_are_zero(Velocities velocities) {
    return vec3_is_zero(velocities.linear) && vec3_is_zero(velocities.spin);
}

/* False for one that stands still while some characters are stepped alone. */
bool body_is_stepped(const World *world, BodyId id);

/* In m/s, for a body with that velocity and spin. */
float fastest_point(const Body *body, vec3s velocity, vec3s spin);

/* The origin that the solver works from, near a point. */
Point cell_of(Point at);
