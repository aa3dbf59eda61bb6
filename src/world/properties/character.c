#include "math/rotation.h"
#include "world/abilities/gravity.h"
#include "world/abilities/rules.h"
#include "world/characters/movement.h"
#include "world/objects/items.h"
#include "world/parameters/layers.h"
#include "world/properties/property.h"
#include "world/ragdoll/ragdolls.h"
#include "world/scripts/assignment.h"
#include "world/targets/looking.h"
#include "world/targets/motion_warp.h"

static Motor *motor_of(const PropertyOwner *subject) { return &subject->character->motor; }

static bool has_ground(const PropertyOwner *subject) {
    return motor_of(subject)->ground.kind != GROUND_NONE;
}

/* Nil once it has been removed. */
static Value if_present(const PropertyOwner *subject, Value handle) {
    return handle.handle.id && world_has(subject->world, &handle) ? handle : NIL;
}

static Value pair_of(const float pair[2]) { return gait_vec((GaitVec3){pair[0], pair[1], 0}); }

static vec3s look_direction(const Character *character) {
    return rotate(yaw_rotation(character->motor.frame, character->look_yaw, character->look_pitch),
                  vec3_of(0, 0, -1));
}

static double air_time(const World *world, const Character *character) {
    const Motor *motor = &character->motor;
    bool airborne = !character->was_grounded && !motor_grounded(motor) && !motor->placed;
    return airborne ? time_since(world, character, character->grounded_changed_at) : 0;
}

static Value carrier_of(const Motor *motor) {
    return motor->attached_character ? gait_character(motor->attached_character)
                                     : gait_body(motor->attached_body);
}

GETTER(get_name, *character_attribute(subject->character, "name"))
GETTER(get_color, *value_get(&subject->character->archetype->parts, "color"))
GETTER(get_items, character_items(subject->character))
GETTER(get_input_map, *value_get(subject->character->archetype->input_map, "name"))
GETTER(get_camera,
       subject->character->camera ? value_of_handle(GAIT_TYPE_CAMERA, motor_of(subject)->id) : NIL)
GETTER(get_time, gait_number(time_since(subject->world, subject->character, 0)))
GETTER(get_dt, gait_number(character_dt(subject->world, subject->character)))
GETTER(get_rotation, value_of_rotation(motor_pose(motor_of(subject)).rotation))
GETTER(get_look_direction, value_of_vec3(look_direction(subject->character)))
GETTER(get_facing_look, gait_boolean(character_faces_look(subject->character)))
GETTER(get_steering_scale, gait_number(movement_steering_scale(motor_of(subject))))
GETTER(get_input, pair_of(subject->character->input))
GETTER(get_raw_input, pair_of(subject->character->raw_input))
GETTER(get_platform_velocity, value_of_vec3(motor_platform_velocity(motor_of(subject))))
GETTER(get_speed, gait_number(character_speed(subject->character)))
GETTER(get_vertical_speed, gait_number(motor_vertical_speed(motor_of(subject))))
GETTER(get_grounded, gait_boolean(motor_grounded(motor_of(subject))))
GETTER(get_ragdoll, gait_string(character_ragdoll_state(subject->character)))
GETTER(get_sliding, gait_boolean(motor_of(subject)->ground.kind == GROUND_STEEP))
/* In the air it is up, so that scripts need no special case. */
GETTER(get_ground_normal, value_of_vec3(has_ground(subject) ? motor_of(subject)->ground.normal
                                                            : motor_of(subject)->axes.up))
GETTER(get_ground_point, has_ground(subject) ? gait_vec(motor_of(subject)->ground.point) : NIL)
GETTER(get_ground_body,
       has_ground(subject) ? if_present(subject, gait_body(motor_of(subject)->ground.body)) : NIL)
GETTER(get_air_time, gait_number(air_time(subject->world, subject->character)))
GETTER(get_carrier, if_present(subject, carrier_of(motor_of(subject))))
GETTER(get_look_at, character_look_at(subject->world, subject->character))
GETTER(get_warp_target, character_warp_target(subject->world, subject->character))
GETTER(get_warping, gait_boolean(character_is_warping(subject->character)))
GETTER(get_radius, gait_number(character_radius(subject->character)))
GETTER(get_height, gait_number(character_height(subject->character)))

SETTER(set_yaw, motor_set_yaw(world_crowd(subject->world), motor_of(subject),
                              yaw_wrap(gait_value_number(*value))))
SETTER(set_look_yaw, subject->character->look_yaw = yaw_wrap(gait_value_number(*value)))
SETTER(set_look_pitch, subject->character->look_pitch = gait_value_number(*value))
SETTER(set_velocity, motor_set_velocity(motor_of(subject), vec3_from_point(value->vec)))
SETTER(set_platform_velocity,
       motor_set_platform_velocity(motor_of(subject), vec3_from_point(value->vec)))
SETTER(set_clock, field_store(field, value, NULL, subject->character),
       subject->world->has_uneven_time = true)
SETTER(set_dead, abilities_set_dead(subject->world, subject->character, value->boolean))

static GaitStatus set_vertical_speed(const PropertyOwner *subject, const Field *field,
                                     const Value *value) {
    (void)field;
    Motor *motor = motor_of(subject);
    float change = (float)gait_value_number(*value) - motor_vertical_speed(motor);
    motor_impulse(motor, glms_vec3_scale(motor->gravity_direction, -change));
    return GAIT_OK;
}

static GaitStatus set_look_at(const PropertyOwner *subject, const Field *field,
                              const Value *value) {
    (void)field;
    return character_set_look_at(subject->world, subject->character, value);
}

static GaitStatus set_up(const PropertyOwner *subject, const Field *field, const Value *value) {
    vec3s up;
    if (!direction_of(value->vec, &up))
        return world_fail(subject->world, GAIT_BAD_VALUE, "%s must not be zero", field->name);
    motor_set_up(world_crowd(subject->world), motor_of(subject), up);
    return GAIT_OK;
}

/* Zero has no direction, so the last one stays; use_gravity is what turns gravity off. */
static GaitStatus set_gravity_direction(const PropertyOwner *subject, const Field *field,
                                        const Value *value) {
    (void)field;
    vec3s down;
    if (direction_of(value->vec, &down)) gravity_set_own(subject->character, down);
    return GAIT_OK;
}

/* The motor has its numbers only as floats, but its flags as they were given. */
static Value get_parameter(const PropertyOwner *subject, const Field *field) {
    if (field->type == FIELD_BOOL) return field_load(field, &motor_of(subject)->params);
    return layers_find(subject->character, &subject->character->scripted.motor, field).value;
}

static GaitStatus set_parameter(const PropertyOwner *subject, const Field *field,
                                const Value *value) {
    return motor_assign(subject->world, subject->character, field->name, value);
}

Property motor_property(const Field *parameter) {
    Property property = {*parameter, get_parameter, set_parameter, .enters = true,
                         .takes_nil = true};
    if (strcmp(parameter->name, "radius") == 0) property.get = get_radius;
    if (strcmp(parameter->name, "height") == 0) property.get = get_height;
    return property;
}

#define SPEED(type) (type, .min = -MAX_SPEED, .max = MAX_SPEED)
#define MOTOR(member, declaration, setter)                                                         \
    MEMBER_PROPERTY(#member, Character, motor.member, declaration, .set = (setter))
#define OWN(member, declaration, ...)                                                              \
    MEMBER_PROPERTY(#member, Character, member, declaration, __VA_ARGS__)
#define DERIVED(key, type) PROPERTY(#key, (type), .get = get_##key)

const Property character_properties[] = {
    MOTOR(position, (FIELD_POINT), NULL),
    MOTOR(yaw, (FIELD_DOUBLE), set_yaw),
    MOTOR(velocity, SPEED(FIELD_VEC), set_velocity),
    MOTOR(gravity_direction, (FIELD_VEC), set_gravity_direction),
    MOTOR(launched, (FIELD_BOOL), NULL),
    MOTOR(crushed, (FIELD_BOOL), NULL),
    MOTOR(touching_wall, (FIELD_BOOL), NULL),
    MOTOR(pushing, (FIELD_BOOL), NULL),
    MOTOR(wall_normal, (FIELD_VEC), NULL),
    MOTOR(landing_speed, (FIELD_FLOAT), NULL),
    MOTOR(carried_turn, (FIELD_FLOAT), NULL),
    MEMBER_PROPERTY("up", Character, motor.axes.up, (FIELD_VEC), .set = set_up),
    MEMBER_PROPERTY("forward", Character, motor.axes.forward, (FIELD_VEC), .set = NULL),
    MEMBER_PROPERTY("right", Character, motor.axes.right, (FIELD_VEC), .set = NULL),
    OWN(look_yaw, (FIELD_DOUBLE), .set = set_look_yaw),
    OWN(look_pitch, (FIELD_DOUBLE, .min = -90, .max = 90), .set = set_look_pitch),
    OWN(dead, (FIELD_BOOL), .set = set_dead, .enters = true),
    OWN(teleport_count, (FIELD_U32), .set = NULL),
    MEMBER_PROPERTY("time_scale", Character, clock.time_scale,
                    (FIELD_DOUBLE, .max = MAX_TIME_SCALE), .set = set_clock),
    MEMBER_PROPERTY("hit_stop", Character, clock.hit_stop, (FIELD_DOUBLE, .max = MAX_HIT_STOP),
                    .set = set_clock),
    OWN(tick, (FIELD_U64), .set = NULL),
    PROPERTY("platform_velocity", SPEED(FIELD_VEC), .get = get_platform_velocity,
             .set = set_platform_velocity),
    PROPERTY("vertical_speed", SPEED(FIELD_FLOAT), .get = get_vertical_speed,
             .set = set_vertical_speed),
    PROPERTY("look_at", (FIELD_TARGET, .optional = true), .get = get_look_at, .set = set_look_at,
             .takes_nil = true),
    DERIVED(warping, FIELD_BOOL),
    DERIVED(warp_target, FIELD_POINT),
    DERIVED(name, FIELD_STRING),
    DERIVED(color, FIELD_COLOR),
    DERIVED(items, FIELD_TABLE),
    DERIVED(input_map, FIELD_STRING),
    DERIVED(camera, FIELD_ANY),
    DERIVED(dt, FIELD_DOUBLE),
    DERIVED(time, FIELD_DOUBLE),
    DERIVED(rotation, FIELD_QUAT),
    DERIVED(look_direction, FIELD_VEC),
    DERIVED(facing_look, FIELD_BOOL),
    DERIVED(steering_scale, FIELD_DOUBLE),
    DERIVED(input, FIELD_VEC),
    DERIVED(raw_input, FIELD_VEC),
    DERIVED(speed, FIELD_FLOAT),
    DERIVED(grounded, FIELD_BOOL),
    DERIVED(ragdoll, FIELD_STRING),
    DERIVED(sliding, FIELD_BOOL),
    DERIVED(ground_normal, FIELD_VEC),
    DERIVED(ground_point, FIELD_POINT),
    DERIVED(ground_body, FIELD_BODY),
    DERIVED(air_time, FIELD_DOUBLE),
    DERIVED(carrier, FIELD_ANY),
    {.get = NULL}};
