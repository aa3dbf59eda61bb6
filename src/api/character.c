/* gait/character.h. */
#include "api/world.h"
#include "world/objects/changes.h"
#include "world/objects/characters.h"
#include "world/properties/access.h"
#include "world/scripts/assignment.h"

GaitCharacterDef gait_character_def_default(void) {
    return (GaitCharacterDef){.radius = DEFAULT_RADIUS, .height = DEFAULT_HEIGHT};
}

/* A size is left out while it is the default, whether as a float or as a double. */
static GaitStatus describe_size(World *world, const char *name, double size, float usual,
                                Value *description) {
    Value value = gait_number(size);
    GaitStatus status = api_check(world, *kind_field(KIND_MOTOR, name), &value);
    return status || (float)size == usual ? status
                                          : value_put(description, PATH("motor", name), &value);
}

static GaitStatus add_character(World *world, const GaitCharacterDef *def, GaitCharacterId *out) {
    Value position = gait_vec(def->position), yaw = gait_number(def->yaw),
          file = value_of_text(def->file), description = NIL;
    GaitStatus status =
        api_check(world, (Field){.name = "position", .type = FIELD_POINT}, &position);
    if (!status) status = api_check(world, (Field){.name = "yaw", .type = FIELD_DOUBLE}, &yaw);
    if (!status) status = describe_size(world, "radius", def->radius, DEFAULT_RADIUS, &description);
    if (!status) status = describe_size(world, "height", def->height, DEFAULT_HEIGHT, &description);
    if (!status && def->height < 2 * def->radius)
        status = world_fail(world, GAIT_BAD_VALUE, "'height' must be at least twice the radius");
    if (!status) status = value_put(&description, PATH("base"), &file);
    Character *character;
    if (!status)
        status =
            character_spawn(world, &description,
                            &(Placement){def->position, def->yaw, .name = def->name}, &character);
    if (!status && out) *out = character->motor.id;
    value_free(&description);
    return status;
}

GaitStatus gait_world_add_character(GaitWorld *world, const GaitCharacterDef *def,
                                    GaitCharacterId *out) {
    API_CALL(world);
    GaitStatus status = def->file ? api_need_scripts(world) : GAIT_OK;
    if (status) return status;
    RETURN_ENTERED(world, add_character(world, def, out));
}

GaitStatus gait_world_remove_character(GaitWorld *world, GaitCharacterId character) {
    CHARACTER_CALL(found, world, character);
    RETURN_ENTERED(world, change_remove(world, gait_character(character)));
}

GaitStatus gait_character_set_param(GaitWorld *world, GaitCharacterId character, const char *name,
                                    double value) {
    CHARACTER_CALL(found, world, character);
    const Field *field = kind_field(KIND_MOTOR, name);
    Value given = field && field->type == FIELD_BOOL && !isnan(value) ? gait_boolean(value != 0)
                                                                      : gait_number(value);
    RETURN_ENTERED(world, motor_assign(world, found, name, &given));
}

GaitStatus gait_character_set_action(GaitWorld *world, GaitCharacterId character,
                                     const char *action, double value) {
    CHARACTER_CALL(found, world, character);
    int index;
    GaitStatus status =
        name_index(&world->names.actions, "action", action, false, &index, &world->error);
    return api_result(world, status ? status : actions_set(&found->actions, index, value));
}

static GaitStatus set_property(World *world, Character *character, const char *name, Value value) {
    Property property;
    GaitStatus status = property_find(world, GAIT_TYPE_CHARACTER, name, &property);
    return status ? status
                  : property_set(&property, GAIT_TYPE_CHARACTER, &(Subject){world, character, 0},
                                 &value);
}

GaitStatus gait_character_set_yaw(GaitWorld *world, GaitCharacterId character, double yaw) {
    CHARACTER_CALL(found, world, character);
    return api_result(world, set_property(world, found, "yaw", gait_number(yaw)));
}

GaitStatus gait_character_set_look(GaitWorld *world, GaitCharacterId character, double yaw,
                                   double pitch) {
    CHARACTER_CALL(found, world, character);
    Value angle = gait_number(yaw);
    GaitStatus status = api_check(world, (Field){.name = "look_yaw", .type = FIELD_DOUBLE}, &angle);
    if (!status) status = set_property(world, found, "look_pitch", gait_number(pitch));
    return api_result(world, status ? status : set_property(world, found, "look_yaw", angle));
}

GaitStatus gait_character_teleport(GaitWorld *world, GaitCharacterId character, GaitVec3 position) {
    CHARACTER_CALL(found, world, character);
    Value place = gait_vec(position);
    GaitStatus status = api_check(world, (Field){.name = "position", .type = FIELD_POINT}, &place);
    if (!status) character_teleport(found, position, found->motor.yaw);
    return status;
}

GaitStatus gait_character_impulse(GaitWorld *world, GaitCharacterId character, GaitVec3 change) {
    CHARACTER_CALL(found, world, character);
    Value impulse = gait_vec(change);
    GaitStatus status = api_check(
        world, (Field){.name = "change", .type = FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED},
        &impulse);
    if (!status) motor_impulse(&found->motor, vec3_from_point(change));
    return status;
}

GaitStatus gait_character_state(const GaitWorld *world, GaitCharacterId character,
                                GaitCharacterState *out) {
    ENVIRONMENT_SCOPE;
    const Character *found = world_find_character(world, character);
    if (!found) return GAIT_STALE;
    const Motor *motor = &found->motor;
    *out = (GaitCharacterState){.position = motor->position,
                                .rotation = value_of_rotation(motor_pose(motor).rotation).quat,
                                .velocity = point_from_vec3(motor->velocity),
                                .up = point_from_vec3(motor->axes.up),
                                .yaw = motor->yaw,
                                .grounded = motor_grounded(motor),
                                .crushed = motor->crushed,
                                .ground_body = motor_grounded(motor) ? motor->ground.body : 0};
    return GAIT_OK;
}
