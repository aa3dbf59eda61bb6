/* What a character is being asked to do, by a device, a recording or a script alike. Each action is
 * a number, and counts as a held button while it is not zero. */
#pragma once

#include "sim/names.h"
#include "sim/numbers.h"

#include <stdint.h>

#define MAX_ACTIONS MAX_NUMBERS
#define MAX_ACTION_VALUE 1e6

/* The first of the standard actions. */
enum { ACTION_HORIZONTAL, ACTION_FORWARD, ACTION_TURN, ACTION_LOOK_X, ACTION_LOOK_Y };

/* The masks have a bit for each action. */
typedef struct Actions {
    uint64_t down;    /* not zero now */
    uint64_t latched; /* went down since the last tick began */
    /* As of the start of this tick. A press that was over by then is still held for one tick. */
    uint64_t held, pressed, released;
    Numbers values;
} Actions;

bool action_names_init(Names *names);

static inline uint64_t bit_of(int index) { return (uint64_t)1 << index; }

/* False when memory runs out. */
bool actions_set(Actions *actions, int action, float value);

static inline void actions_begin_tick(Actions *actions) {
    actions->pressed = actions->latched;
    actions->released = actions->held & (~actions->down | actions->latched);
    actions->held = actions->down | actions->latched;
    actions->latched = 0;
}
