#include "world/state/actions.h"

#include <math.h>

static bool provide_more(Actions *actions) {
    if (!actions->more) actions->more = memory_calloc(1, sizeof(MoreActions));
    return actions->more != NULL;
}

GaitStatus actions_set(Actions *actions, int action, double value) {
    if (!(fabs(value) <= MAX_ACTION_VALUE)) return GAIT_BAD_VALUE;
    /* Minus zero is stored as zero, which a snapshot leaves out. */
    float stored = (float)value == 0 ? 0 : (float)value;
    if (stored == actions_get(actions, action)) return GAIT_OK;
    if (action >= FIRST_ACTIONS && !provide_more(actions)) return GAIT_NO_MEMORY;
    *(action < FIRST_ACTIONS ? &actions->first[action]
                             : &actions->more->values[action - FIRST_ACTIONS]) = stored;
    uint64_t bit = bit_of(action), down = stored != 0 ? bit : 0;
    actions->latched |= down & ~actions->down;
    actions->down = (actions->down & ~bit) | down;
    return GAIT_OK;
}

GaitStatus actions_add_delta(Actions *actions, int action, double amount) {
    float total = (float)amount + actions_delta(actions, action);
    if (!(fabsf(total) <= MAX_ACTION_VALUE)) return GAIT_BAD_VALUE;
    if (amount == 0) return GAIT_OK;
    if (!provide_more(actions)) return GAIT_NO_MEMORY;
    actions->more->deltas[action] = total;
    actions->more->moving |= bit_of(action);
    return GAIT_OK;
}

void actions_release_all(Actions *actions) {
    while (actions->down) actions_set(actions, __builtin_ctzll(actions->down), 0);
}

void actions_miss_tick(Actions *actions) {
    actions->missed_presses |= actions->pressed;
    actions->missed_releases |= actions->released;
}

uint64_t actions_catch_up(Actions *actions) {
    uint64_t late = actions->missed_presses & ~actions->pressed;
    actions->pressed |= late;
    actions->held |= late;
    /* A press that is over is held for this tick, and so is released on the next. */
    actions->released |= actions->missed_releases & ~actions->held;
    actions->missed_presses = actions->missed_releases = 0;
    return late;
}

void actions_consume_deltas(Actions *actions, double tick_rate) {
    MoreActions *more = actions->more;
    for (uint64_t rest = more->moving; rest; rest &= rest - 1) {
        int action = __builtin_ctzll(rest);
        /* A notch of the wheel is a press of whatever button it is bound to. */
        if (more->deltas[action] != 0)
            actions->latched |= bit_of(action);
        else
            more->moving &= ~bit_of(action);
        more->rates[action] = (float)(more->deltas[action] * tick_rate);
        more->deltas[action] = 0;
    }
}
