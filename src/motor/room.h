/* Gets a shape out of what it overlaps. None of this becomes velocity. */
#pragma once

#include "motor/mover.h"

/* Whether the shape at `at` is less than `tolerance` into the skin of everything. */
bool has_room(Mover *mover, vec3s at, float tolerance);

/* Moves `at` by the least amount, up to `limit`, that clears the shape. False, with `at` unchanged,
 * if that cannot be done or the axis meets a surface. If it was clear already, `contacts` is left
 * with all that is within REACH_MARGIN. */
bool make_room(Mover *mover, vec3s *at, float limit);

/* The same, giving up the skin if it must, in which case the motor becomes `tight`. */
bool squeeze_in(Mover *mover, vec3s *at, float limit);

/* Moves a `tight` motor a little, if that gives it room for its usual skin. */
void regain_skin(Mover *mover);

/* Whether the motor is known to overlap no fixed body, so that recover would do nothing. */
static inline bool motor_is_clear(const Motor *motor, uint64_t revision) {
    const MotorCache *cache = &motor->cache;
    return cache->revision == revision && cache->layers == motor->params.solid_layers &&
           cache->ignored == motor->ignored_body && !(motor->placed | motor->crushed);
}

/* Frees a motor that was placed inside something, or has had a fixed body put over it. If it finds
 * nowhere to go, the motor is `crushed`. */
void recover(Mover *mover);
