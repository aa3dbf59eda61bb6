#include "world/definitions/name_tables.h"

#include <assert.h>

const char *const standard_events[] = {
    "grounded",    "ability_active", "ability_phase", "trigger_enter",      "trigger_exit",
    "crushed",     "dead",           "equipped",      "animation_finished", "contact",
    "contact_end", "prop_enter",     "prop_exit"};

const char *const standard_parameters[] = {"horizontal",
                                           "forward",
                                           "yaw_rate",
                                           "speed",
                                           "moving",
                                           "grounded",
                                           "ability_index",
                                           "ability_int_data",
                                           "ability_float_data",
                                           "travel",
                                           "travel_x",
                                           "travel_y",
                                           "rise",
                                           "height",
                                           "aiming",
                                           "leg"};

bool name_tables_init(NameTables *names) {
    static const char *const layers[] = {"default"};
    static const char *const actions[] = {
        "horizontal", "forward",   "turn",      "look_x",       "look_y", "zoom",
        "jump",       "sprint",    "crouch",    "aim",          "use",    "interact",
        "rotate",     "auto_move", "free_look", "force_rotate", "lock_on"};
    static_assert(COUNT_OF(actions) == ACTION_LOCK_ON + 1, "lock_on is the last");
    *names =
        (NameTables){.boolean_parameters = bit_of(PARAMETER_MOVING) | bit_of(PARAMETER_GROUNDED) |
                                           bit_of(PARAMETER_AIMING)};
    return names_init(&names->layers, MAX_LAYERS, layers, COUNT_OF(layers)) &&
           names_init(&names->actions, MAX_ACTIONS, actions, COUNT_OF(actions)) &&
           names_init(&names->abilities, MAX_NAMES, NULL, 0) &&
           names_init(&names->events, MAX_NAMES, standard_events, FIRST_OWN_EVENT) &&
           names_init(&names->feet, MAX_NAMES, NULL, 0) &&
           names_init(&names->parameters, MAX_PARAMETERS, standard_parameters, FIRST_OWN_PARAMETER);
}

void name_tables_free(NameTables *names) {
    names_free(&names->layers);
    names_free(&names->actions);
    names_free(&names->abilities);
    names_free(&names->events);
    names_free(&names->feet);
    names_free(&names->parameters);
}

GaitStatus name_index(Names *names, const char *noun, const char *text, bool may_add, int *index,
                      Text *error) {
    *index = names_find_cached(names, text);
    if (*index == NO_NAME && may_add) *index = names_add(names, text);
    if (*index != NO_NAME) return GAIT_OK;
    if (may_add) {
        text_add(
            error,
            "cannot add the %s '%.300s': a world has room for %d such names, of up to %d bytes",
            noun, text, (int)names->limit, MAX_NAME_LENGTH);
        return GAIT_TOO_LARGE;
    }
    Suggestion suggestion = {.word = text};
    for (size_t i = 0; i < names->texts.count; i++)
        suggestion_consider(&suggestion, names->texts.items[i]);
    text_add(error, "unknown %s '%.300s'", noun, text);
    text_add_suggestion(error, &suggestion);
    return GAIT_UNKNOWN_NAME;
}
