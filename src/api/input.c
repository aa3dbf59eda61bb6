/* gait/input.h. */
#include "api/call.h"
#include "world/input/players.h"

#include <float.h>

size_t gait_world_actions(const GaitWorld *world, const char **names, size_t capacity) {
    return world ? api_list_names(&world->names.actions, names, capacity) : 0;
}

static GaitStatus find_action(World *world, const char *action, int *index) {
    REQUIRE(action);
    return name_index(&world->names.actions, "action", action, false, index, &world->error);
}

GaitStatus gait_character_set_action(GaitWorld *world, GaitCharacterId character,
                                     const char *action, double value) {
    API_CALL;
    FIND_CHARACTER(found, character);
    int index = 0;
    TRY(find_action(world, action, &index));
    TRY(api_check_number(world, action, value, -MAX_ACTION_VALUE, MAX_ACTION_VALUE));
    return api_result(world, actions_set(&found->actions, index, value));
}

GaitStatus gait_character_clear_actions(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CHARACTER(found, character);
    actions_release_all(&found->actions);
    return GAIT_OK;
}

GaitStatus gait_character_action(GaitWorld *world, GaitCharacterId character, const char *action,
                                 GaitActionState *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    int index = 0;
    TRY(find_action(world, action, &index));
    const Actions *actions = &found->actions;
    uint64_t bit = bit_of(index);
    *out = (GaitActionState){actions_get(actions, index), actions->held & bit,
                             actions->pressed & bit, actions->released & bit};
    return GAIT_OK;
}

GaitStatus gait_character_set_look(GaitWorld *world, GaitCharacterId character, double yaw,
                                   double pitch) {
    API_CALL;
    TRY(api_check_number(world, "yaw", yaw, -DBL_MAX, DBL_MAX));
    TRY(gait_character_set(world, character, "look_pitch", gait_number(pitch)));
    return gait_character_set(world, character, "look_yaw", gait_number(yaw));
}

GaitStatus gait_world_feed(GaitWorld *world, const char *control, double value, int pad) {
    API_CALL;
    REQUIRE(control);
    const Control *found = control_find(control, &world->error);
    return api_result(world, found ? controls_feed(world, found, value, pad) : GAIT_UNKNOWN_NAME);
}

GaitStatus gait_world_release_controls(GaitWorld *world) {
    API_CALL;
    RETURN_ENTERED((controls_release(world), GAIT_OK));
}

GaitStatus gait_world_held_controls(GaitWorld *world, int pad, GaitValue *out) {
    API_CALL;
    REQUIRE(out);
    SCOPED_VALUE(held);
    TRY(controls_held(world, pad, &held));
    api_give(world, &held, out);
    return GAIT_OK;
}

GaitStatus gait_character_bind(GaitWorld *world, GaitCharacterId character, const char *action,
                               GaitValue bindings) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(action);
    ACCEPT(bindings);
    RETURN_ENTERED(player_bind(world, found, action, &bindings));
}

GaitStatus gait_character_bindings(GaitWorld *world, GaitCharacterId character, const char *action,
                                   GaitValue *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    SCOPED_VALUE(bindings);
    TRY(player_bindings(world, found, action, &bindings));
    api_give(world, &bindings, out);
    return GAIT_OK;
}
