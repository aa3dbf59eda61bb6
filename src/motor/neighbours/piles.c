#include "motor/neighbours/piles.h"

#include "math/exact.h"

#include <xxhash.h>

/* This many characters in one cell are a pile. With fewer in each, one has a bounded number of
 * neighbours. */
#define PILE_SIZE 4

/* A character that overlaps this many others is buried: their pushes would all but cancel out. A
 * pair or a trio parts well enough by itself. */
#define BURIED_OVERLAPS 3

/* In seconds: it stays loose for this long after its last overlap, as the rest of the pile may yet
 * need its place. */
#define LOOSE_TIME 10.0f

/* A loose character's depenetration leans this much toward its scatter, so that a straight row that
 * is wedged between two walls buckles. */
#define SCATTER_BIAS 0.5f

/* The cosine of 8 degrees: a capsule that is this near to a world axis is taken to lie along it. */
#define ALONG_AXIS 0.99f

/* Characters of about one size share a grid. A cell's side is the power of two just below their
 * radius, or their length on an axis that they lie along, so that any two in one cell overlap. */
static uint64_t cell_key(const Motor *motor) {
    Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[0]);
    Point end = point_add(motor->position, capsule.a);
    vec3s span = glms_vec3_abs(glms_vec3_sub(capsule.b, capsule.a));
    const double at[3] = {end.x, end.y, end.z};
    int64_t cell[3][2];
    for (int axis = 0; axis < 3; axis++) {
        bool along = span.raw[axis] > ALONG_AXIS * glms_vec3_norm(span);
        int exponent = ilogbf(along ? glm_max(span.raw[axis], capsule.radius) : capsule.radius);
        cell[axis][0] = exponent;
        cell[axis][1] = (int64_t)floor(ldexp(at[axis], -exponent));
    }
    return XXH3_64bits(cell, sizeof cell);
}

bool piles_find(Piles *piles) {
    Motor *const *motors = piles->candidates.items;
    size_t count = piles->candidates.count;
    Map *counts = &piles->counts;
    bool had_memory = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = cell_key(motors[i]);
        had_memory &= map_set(counts, key, map_get(counts, key) + 1);
    }
    for (size_t i = 0; i < count; i++) {
        bool piled = map_get(counts, cell_key(motors[i])) >= PILE_SIZE;
        motors[i]->overlap = piled ? OVERLAP_PILED : OVERLAP_NONE;
    }
    /* Clearing the whole map would cost as much as the largest pile that there has ever been. */
    for (size_t i = 0; i < count; i++) map_set(counts, cell_key(motors[i]), 0);
    return had_memory;
}

/* Ids are spread evenly over a disc, so a pile grows as a disc of even density. The fraction of
 * each multiple of the square root of 2 gives a radius that is unrelated to the angle. */
static vec3s first_scatter(const Motor *motor) {
    SinCos heading = sincos_degrees(motor->id * GOLDEN_ANGLE);
    double turns = motor->id * sqrt(2), radius = sqrt(turns - floor(turns));
    vec3s direction = vec3_of((float)(radius * heading.cos), 0, (float)(radius * heading.sin));
    return rotate(motor->frame, direction);
}

vec3s pile_move(Motor *motor, uint32_t overlaps, vec3s depenetration, float longest) {
    bool piled = motor->overlap == OVERLAP_PILED, loose = motor->loose_time > 0;
    bool buried = piled || overlaps >= BURIED_OVERLAPS * (uint32_t)motor->shape.count;
    if (overlaps && !piled) motor->overlap = OVERLAP_POSSIBLE;
    /* Those that a body has crushed together stay solid. */
    if (motor->crushed || !(buried || (loose && overlaps))) {
        motor->loose_time = glm_max(motor->loose_time - (float)motor->derived.dt, 0);
        return depenetration;
    }
    motor->loose_time = LOOSE_TIME;
    if (!loose) motor->scatter = first_scatter(motor);
    /* It bounces off walls, as a gas does, so that a pile fills a room rather than its corners. */
    if (motor->touching_wall && glms_vec3_dot(motor->scatter, motor->wall_normal) < 0) {
        vec3s level = vec3_unit_or(vec3_flatten(motor->wall_normal, motor->gravity_direction),
                                   glms_vec3_zero());
        vec3s bounced =
            vec3_add_scaled(motor->scatter, level, -2 * glms_vec3_dot(motor->scatter, level));
        motor->scatter = glms_vec3_divs(bounced, glm_max(glms_vec3_norm(bounced), 1));
    }
    float length = buried ? longest : SCATTER_BIAS * glms_vec3_norm(depenetration);
    return vec3_add_scaled(depenetration, motor->scatter, length);
}

void piles_free(Piles *piles) {
    memory_free(piles->candidates.items);
    map_free(&piles->counts);
}
