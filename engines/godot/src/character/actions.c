#include "character/actions.h"

#define STICK_TURN_RATE 180.0 /* degrees a second, with a look action at full strength */

/* Godot's actions are never negative, so an axis takes two. Any other has its own name. */
static const struct {
    const char *action, *negative, *positive;
    double scale;
} AXES[] = {
    {"horizontal", "move_left", "move_right", 1},
    {"forward", "move_back", "move_forward", 1},
    {"turn", "turn_left", "turn_right", 1},
    {"look_x", "look_left", "look_right", STICK_TURN_RATE},
    {"look_y", "look_down", "look_up", STICK_TURN_RATE},
    {"zoom", "zoom_out", "zoom_in", 1},
};

/* Adds the strength of one of Godot's actions. False if the project has none of that name. */
static bool add_strength(const Character *character, const char *name, double scale, double *sum) {
    Var action = v_name(format("%s%s", to_text(character->action_prefix), name));
    if (!to_bool(call(singleton("InputMap"), "has_action", action))) return false;
    Var input = singleton("Input");
    double strength = to_float(call(input, "get_action_strength", action));
    bool was_tapped = strength == 0 && to_bool(call(input, "is_action_just_pressed", action));
    *sum += scale * (was_tapped ? 1 : strength);
    return true;
}

/* False if nothing in the project gives it, which leaves it to set_action. */
static bool read_action(const Character *character, const char *action, double *value) {
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        if (strcmp(action, AXES[i].action) != 0) continue;
        bool has_negative = add_strength(character, AXES[i].negative, -AXES[i].scale, value);
        return add_strength(character, AXES[i].positive, AXES[i].scale, value) || has_negative;
    }
    return add_strength(character, action, 1, value);
}

static const char **action_names(const Character *character, size_t *count) {
    *count = gait_world_actions(character->simulation->gait, NULL, 0);
    const char **names = temporary_memory(*count * sizeof *names);
    gait_world_actions(character->simulation->gait, names, *count);
    return names;
}

void actions_read(const Character *character) {
    TEMPORARIES;
    GaitWorld *gait = character->simulation->gait;
    GaitValue tick_rate;
    gait_world_get(gait, "tick_rate", &tick_rate);
    GaitVec3 look =
        vec_scaled(character->simulation->mouse_motion,
                   to_float(character->mouse_sensitivity) * gait_value_number(tick_rate));
    size_t count;
    const char **names = action_names(character, &count);
    for (size_t i = 0; i < count; i++) {
        bool is_x = strcmp(names[i], "look_x") == 0, is_y = strcmp(names[i], "look_y") == 0;
        double value = is_x ? look.x : is_y ? -look.y : 0;
        if (read_action(character, names[i], &value) || is_x || is_y)
            gait_character_set_action(gait, character->id, names[i], value);
    }
}

bool actions_exist(const Character *character) {
    size_t count;
    const char **names = action_names(character, &count);
    for (size_t i = 0; i < count + COUNT_OF(AXES); i++) {
        const char *name = i < count ? names[i] : AXES[i - count].positive;
        const char *setting = format("input/%s%s", to_text(character->action_prefix), name);
        if (to_bool(call(singleton("ProjectSettings"), "has_setting", v_string(setting))))
            return true;
    }
    return false;
}
