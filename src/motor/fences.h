/* Keeps characters off each other, with a plane between each pair of their capsules. */
#pragma once

#include "motor/grid.h"
#include "motor/mover.h"

/* Characters that overlap by more than this move apart. */
#define OVERLAP_TOLERANCE 5e-4f

/* How one capsule stands to another. */
typedef struct Separation {
    vec3s normal; /* toward the first; zero where their axes meet */
    vec3s point;  /* on the second */
    float gap;
} Separation;

/* The second capsule is given from `offset`. */
static inline Separation capsule_separation(const Capsule *first, const Capsule *second,
                                            vec3s offset) {
    vec3s start = glms_vec3_add(second->a, offset), apart = glms_vec3_sub(first->a, start);
    vec3s d1 = glms_vec3_sub(first->b, first->a), d2 = glms_vec3_sub(second->b, second->a);
    float length1 = glms_vec3_norm2(d1), length2 = glms_vec3_norm2(d2),
          both = glms_vec3_dot(d1, d2);
    float along1 = glms_vec3_dot(d1, apart), along2 = glms_vec3_dot(d2, apart);
    float skew = length1 * length2 - both * both;
    float s = skew > 1e-6f * length1 * length2
                  ? glm_clamp_zo((both * along2 - length2 * along1) / skew)
                  : 0;
    float t = length2 > 0 ? glm_clamp_zo((both * s + along2) / length2) : 0;
    s = length1 > 0 ? glm_clamp_zo((both * t - along1) / length1) : 0;
    vec3s between = vec3_add_scaled(vec3_add_scaled(apart, d1, s), d2, -t);
    float distance = glms_vec3_norm(between);
    vec3s normal = distance > 1e-5f ? glms_vec3_divs(between, distance) : glms_vec3_zero();
    return (Separation){normal,
                        vec3_add_scaled(vec3_add_scaled(start, d2, t), normal, second->radius),
                        distance - first->radius - second->radius};
}

/* During a tick: fences the motor in for a move of at most `travel`, and `climb` more along
 * gravity. Each of a pair may use half of their gap, so they cannot meet whichever moves first.
 * Gives the move in the world that would undo its half of any overlaps. */
vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb);

/* Between ticks: fences for the characters within `reach` of the shape at `at`. */
void fences_around(Mover *mover, vec3s at, float reach);

/* The grid of all characters as they stand now. NULL if memory runs out. */
const Grid *crowd_live_grid(Crowd *crowd);
