/* Finds the position nearest to a target that satisfies every contact plane.
 *
 * A contact stands for the half-space where separation_at is not negative. Y is against gravity.
 * All planes are solved together, which is why a character is still in a corner. */
#pragma once

#include "collision/nearby.h"
#include "motor/move/tolerances.h"

static inline float separation_at(const Contact *contact, vec3s position) {
    return contact->separation + glms_vec3_dot(contact->normal, position);
}

/* The height at which a plane that faces up lies over or under a position. */
static inline float plane_height_at(const Contact *floor, vec3s position) {
    return -(floor->separation + floor->normal.x * position.x + floor->normal.z * position.z) /
           floor->normal.y;
}

/* A normal with no more than this along Y is that of a vertical wall, but for rounding. */
#define VERTICAL_WALL_Y 5e-4f

/* Whether a wall is further off from a higher position. */
static inline bool leans_back(const Contact *wall) { return wall->normal.y > VERTICAL_WALL_Y; }

/* The plane that a position is furthest inside. NULL if it satisfies them all. */
static inline const Contact *deepest_plane(const Contacts *contacts, vec3s position) {
    const Contact *deepest = NULL;
    float lowest = -SOLVER_TOLERANCE;
    for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
        float separation = separation_at(c, position);
        if (separation < lowest) lowest = separation, deepest = c;
    }
    return deepest;
}

/* Each of these leaves `position` unchanged if there is no solution. */

/* Moves it by the shortest distance, in any direction. */
bool solve_free(const Contacts *contacts, vec3s *position);

/* Moves it by the shortest horizontal distance, and up or down onto the highest floor. The floors
 * are the contacts marked `floor`, and `base` unless that is NULL; there must be one. Gives the
 * floor that it ends on, or NULL. */
const Contact *solve_on_floor(const Contacts *contacts, const Contact *base, vec3s *position);
