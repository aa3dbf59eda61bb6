/* Gets a character out of geometry that it was put in, or that was put over it. */
#pragma once

#include "motor/move/context.h"

/* Whether the motor is known to overlap no fixed body, so that escape_geometry would do nothing. */
static inline bool motor_is_clear(const Motor *motor, uint64_t revision) {
    const MotorCache *cache = &motor->cache;
    return cache->revision == revision && cache->layers == motor->params.solid_layers &&
           cache->ignored == motor->ignored_body &&
           !(motor->placed | motor->crushed | motor->body_appeared);
}

/* At the start of a tick. If it finds nowhere to go, the motor is `crushed`. */
void escape_geometry(MoveContext *context, double dt);
