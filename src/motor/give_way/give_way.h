/* The phase of a tick in which characters push each other, and yield to each other in a jam.
 *
 * It only sets velocities. The moves that follow are ordinary ones, so no one is ever forced
 * through a wall or into another character. */
#pragma once

#include "motor/give_way/contact_graph.h"
#include "motor/give_way/yield.h"

/* All zero is empty. */
typedef struct GiveWay {
    ARRAY(Motor *) pushers, claimants;
    ContactGraph graph;
} GiveWay;

static inline void give_way_clear(GiveWay *phase) {
    phase->pushers.count = phase->claimants.count = 0;
}

/* For each motor of a tick that collides with characters. False if memory runs out. */
static inline bool give_way_note(GiveWay *phase, Motor *motor, float dt) {
    if (motor->time_scale == 0) return true;
    return (!motor->params.push_characters || array_push(&phase->pushers, motor)) &&
           (!is_claimant(motor, dt) || array_push(&phase->claimants, motor));
}

/* On one thread, once the grid is frozen. False if memory runs out. */
bool give_way_run(GiveWay *phase, ContactScene scene);

void give_way_free(GiveWay *phase);
