/* Chooses a velocity that keeps an agent clear of those who move. */
#pragma once

#include "navigation/steering/plan.h"

typedef struct Choice {
    vec2s velocity;
    const Obstacle *hindrance; /* the nearest that it would run into on its heading; or NULL */
} Choice;

Choice choose_velocity(const Plan *plan);
