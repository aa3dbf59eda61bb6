/* Finds the free place nearest to a target, given the planes around it.
 *
 * Each contact stands for the half-space where its separation is not negative. Y is against
 * gravity. */
#pragma once

#include "collision/nearby.h"

/* Metres by which an answer may fall short of a plane. */
#define SOLVER_TOLERANCE 2e-5f

static inline float separation_at(const Contact *contact, vec3s at) {
    return contact->separation + glms_vec3_dot(contact->normal, at);
}

/* The height at which a floor's plane lies over or under a place. */
static inline float plane_height_at(const Contact *floor, vec3s at) {
    return -(floor->separation + floor->normal.x * at.x + floor->normal.z * at.z) / floor->normal.y;
}

/* Whether a plane is further off from a higher position. Rounding alone does not make it so. */
static inline bool leans_back(const Contact *contact) { return contact->normal.y > 5e-4f; }

/* NULL where `at` is free. */
static inline const Contact *deepest_plane(const Contacts *contacts, vec3s at) {
    const Contact *worst = NULL;
    float least = -SOLVER_TOLERANCE;
    for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
        float separation = separation_at(c, at);
        if (separation < least) least = separation, worst = c;
    }
    return worst;
}

/* Moves `at` by the least amount in any direction. False, with `at` unchanged, if no place is free.
 */
bool solve_free(const Contacts *contacts, vec3s *at);

/* Moves `at` by the least horizontal amount, and onto the highest of the contacts marked `floor`
 * and of `base`. There must be one of those; `base` may be NULL. Gives the one that it hits on, or
 * NULL, with `at` unchanged, if no place is free. */
const Contact *solve_on_floor(const Contacts *contacts, const Contact *base, vec3s *at);
