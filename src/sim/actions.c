#include "sim/actions.h"

bool action_names_init(Names *names) {
    static const char *const standard[] = {"horizontal", "forward",   "turn",      "look_x",
                                           "look_y",     "zoom",      "jump",      "sprint",
                                           "crouch",     "aim",       "use",       "interact",
                                           "rotate",     "auto_move", "free_look", "force_rotate"};
    return names_init(names, MAX_ACTIONS, standard, COUNT_OF(standard));
}

bool actions_set(Actions *actions, int action, float value) {
    if (!numbers_set(&actions->values, action, value)) return false;
    uint64_t bit = bit_of(action), down = value != 0 ? bit : 0;
    actions->latched |= down & ~actions->down;
    actions->down = (actions->down & ~bit) | down;
    return true;
}
