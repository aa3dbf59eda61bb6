/* What a character is being asked to do, by a device, a recording or a script alike. Each action is
 * a number, and counts as a held button while it is not zero. */
#pragma once

#include "world/definitions/name_tables.h"

#define MAX_ACTION_VALUE 1e6
#define FIRST_ACTIONS 8

/* Few characters use more than the first few actions, or a mouse. */
typedef struct MoreActions {
    float values[MAX_ACTIONS - FIRST_ACTIONS];
    /* Movement of a mouse or a wheel adds up until a tick takes it, as a rate on top of the value.
     */
    float deltas[MAX_ACTIONS], rates[MAX_ACTIONS];
    uint64_t moving; /* those whose motion or rate may not be zero */
} MoreActions;

/* The masks have a bit for each action. All zero is at rest. */
typedef struct Actions {
    uint64_t down;    /* not zero now */
    uint64_t latched; /* went down since the last tick began */
    /* As of the start of this tick. A press that was over by then is still held for one tick. */
    uint64_t held, pressed, released;
    uint64_t missed_presses, missed_releases; /* made while the character's time is stopped */
    float first[FIRST_ACTIONS];
    MoreActions *more; /* NULL until it is needed */
} Actions;

static inline float actions_get(const Actions *actions, int action) {
    if (action < FIRST_ACTIONS) return actions->first[action];
    return actions->more ? actions->more->values[action - FIRST_ACTIONS] : 0;
}

/* What waits for the next tick. */
static inline float actions_delta(const Actions *actions, int action) {
    return actions->more ? actions->more->deltas[action] : 0;
}

/* Its value, with its motion if a tick is under way. */
static inline float actions_axis(const Actions *actions, int action, bool ticking) {
    return actions_get(actions, action) +
           (actions->more && ticking ? actions->more->rates[action] : 0);
}

/* GAIT_BAD_VALUE: the value, or all of the motion, would be beyond MAX_ACTION_VALUE. */
GaitStatus actions_set(Actions *actions, int action, double value);
GaitStatus actions_add_delta(Actions *actions, int action, double amount);

void actions_release_all(Actions *actions);

void actions_consume_deltas(Actions *actions, double tick_rate);

/* For a tick in which the character's scripts do not run. */
void actions_miss_tick(Actions *actions);

/* Makes what they have missed part of this tick. Returns the presses that are not this tick's own.
 */
uint64_t actions_catch_up(Actions *actions);

static inline void actions_begin_tick(Actions *actions, double tick_rate) {
    if (actions->more && actions->more->moving) actions_consume_deltas(actions, tick_rate);
    actions->pressed = actions->latched;
    actions->released = actions->held & (~actions->down | actions->latched);
    actions->held = actions->down | actions->latched;
    actions->latched = 0;
}
