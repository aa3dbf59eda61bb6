/* What the public functions check of their arguments. NaN fails every check. */
#pragma once

#include "sim/world.h"

static inline bool is_scripted(const World *world) { return world->hooks.context != NULL; }

static inline bool is_between(double value, double min, double max) {
    return value >= min && value <= max;
}

static inline GaitQuat public_quat(versors q) { return (GaitQuat){q.x, q.y, q.z, q.w}; }
