/* gait/world.h: characters. */
#include "api/checks.h"

#include <string.h>

GaitCharacterDef gait_character_def_default(void) {
    return (GaitCharacterDef){.radius = DEFAULT_RADIUS, .height = DEFAULT_HEIGHT};
}

GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                    GaitCharacterId *out) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    if (!point_within(def->position, GAIT_MAX_COORDINATE) || !isfinite(def->yaw) ||
        !is_between(def->radius, MIN_RADIUS, MAX_RADIUS) ||
        !is_between(def->height, 2 * def->radius, MAX_HEIGHT))
        return GAIT_BAD_VALUE;
    MotorShape shape = motor_upright_shape((float)def->radius, (float)def->height);
    Character *character;
    GaitStatus status = world_add_character(world, def->position, def->yaw, &shape, &character);
    if (status == GAIT_OK && out) *out = character->motor.id;
    return status;
}

GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    Character *found = world_find_character(world, character);
    if (found) world_remove_character(world, found);
    return found ? GAIT_OK : GAIT_STALE;
}

GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character, const char *name,
                                    double value) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    Character *found = world_find_character(world, character);
    const Field *field = fields_find(motor_param_fields, name);
    if (!found) return GAIT_STALE;
    if (!field) return GAIT_UNKNOWN_NAME;
    float number = (float)value;
    bool flag = value != 0;
    const void *given = field->type == FIELD_FLOAT ? (const void *)&number : &flag;
    if (field->type == FIELD_LAYERS || isnan(value) || !field_accepts(field, given))
        return GAIT_BAD_VALUE;
    memcpy((char *)&found->motor.params + field->offset, given, field_type_size(field->type));
    motor_params_changed(&found->motor);
    return GAIT_OK;
}

/* Finds the character if the call's values are good. */
static GaitStatus find(const World *world, CharacterId id, bool good_values, Character **out) {
    *out = world_find_character(world, id);
    if (!*out) return GAIT_STALE;
    return good_values ? GAIT_OK : GAIT_BAD_VALUE;
}

GaitStatus gait_character_set_action(GaitWorld *world, GaitCharacterId character,
                                     const char *action, double value) {
    Character *found;
    int index = names_find(&world->names.actions, action);
    if (index == NO_NAME) return GAIT_UNKNOWN_NAME;
    GaitStatus status = find(world, character, fabs(value) <= MAX_ACTION_VALUE, &found);
    if (status != GAIT_OK) return status;
    return actions_set(&found->actions, index, (float)value) ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus gait_character_set_yaw(GaitWorld *world, GaitCharacterId character, double yaw) {
    Character *found;
    GaitStatus status = find(world, character, isfinite(yaw), &found);
    if (status == GAIT_OK) motor_set_yaw(world_crowd(world), &found->motor, yaw_wrap(yaw));
    return status;
}

GaitStatus gait_character_set_look(GaitWorld *world, GaitCharacterId character, double yaw,
                                   double pitch) {
    Character *found;
    GaitStatus status = find(world, character, isfinite(yaw) && fabs(pitch) <= 90, &found);
    if (status != GAIT_OK) return status;
    found->look_yaw = yaw_wrap(yaw);
    found->look_pitch = pitch;
    return GAIT_OK;
}

GaitStatus gait_character_teleport(GaitWorld *world, GaitCharacterId character, GaitVec3 position) {
    Character *found;
    GaitStatus status = find(world, character, point_within(position, GAIT_MAX_COORDINATE), &found);
    if (status == GAIT_OK) character_teleport(found, position, found->motor.yaw);
    return status;
}

GaitStatus gait_character_impulse(GaitWorld *world, GaitCharacterId character, GaitVec3 change) {
    Character *found;
    GaitStatus status = find(world, character, point_within(change, MAX_SPEED), &found);
    if (status == GAIT_OK) motor_impulse(&found->motor, vec3_from_point(change));
    return status;
}

GaitStatus gait_character_state(const GaitWorld *world, GaitCharacterId character,
                                GaitCharacterState *out) {
    const Character *found = world_find_character(world, character);
    if (!found) return GAIT_STALE;
    const Motor *motor = &found->motor;
    *out = (GaitCharacterState){.position = motor->position,
                                .rotation = public_quat(motor_pose(motor).rotation),
                                .velocity = point_from_vec3(motor->velocity),
                                .up = point_from_vec3(motor->axes.up),
                                .yaw = motor->yaw,
                                .grounded = motor_grounded(motor),
                                .crushed = motor->crushed,
                                .ground_body = motor_grounded(motor) ? motor->ground.body : 0};
    return GAIT_OK;
}
