#include "sim/actions.h"

bool action_names_init(Names *names) {
    static const char *const standard[] = {"horizontal", "forward",   "turn",      "look_x",
                                           "look_y",     "zoom",      "jump",      "sprint",
                                           "crouch",     "aim",       "use",       "interact",
                                           "rotate",     "auto_move", "free_look", "force_rotate"};
    return names_init(names, MAX_ACTIONS, standard, COUNT_OF(standard));
}

void actions_set(Actions *actions, int action, float value) {
    uint64_t bit = bit_of(action);
    actions->values[action] = value == 0 ? 0 : value; /* never -0, which a snapshot leaves out */
    if (value == 0) {
        actions->down &= ~bit;
        return;
    }
    actions->latched |= bit & ~actions->down;
    actions->down |= bit;
}
