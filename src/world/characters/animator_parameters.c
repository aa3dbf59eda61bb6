#include "world/characters/animator_parameters.h"

#include <float.h>

GaitStatus parameter_store(Character *character, int index, double value) {
    if (!(fabs(value) <= FLT_MAX)) return GAIT_BAD_VALUE;
    /* Minus zero is stored as zero, which a snapshot leaves out. */
    float stored = (float)value == 0 ? 0 : (float)value;
    if (!character->parameters && stored == 0) return GAIT_OK;
    if (!character->parameters) character->parameters = memory_calloc(1, STORED_PARAMETERS_SIZE);
    if (!character->parameters) return GAIT_NO_MEMORY;
    character->parameters[index - FIRST_STORED_PARAMETER] = stored;
    return GAIT_OK;
}

/* Under root motion the clips set the velocity, so they cannot be chosen by it: they are chosen by
 * the one that the motor would have had. */
static void publish_travel(const Character *character, float *parameters) {
    const Motor *motor = &character->motor;
    /* On stairs velocity is level, while a body that leans into them goes up at its own angle. */
    vec3s velocity = motor_relative_velocity(motor);
    float rise = glms_vec3_dot(velocity, motor->axes.up);
    float upright = -glms_vec3_dot(motor->gravity_direction, motor->axes.up);
    if (upright > 0.5f)
        velocity = vec3_add_scaled(velocity, motor->gravity_direction, rise / upright);
    float x = glms_vec3_dot(velocity, motor->axes.right);
    float y = glms_vec3_dot(velocity, motor->axes.forward);
    const MotorParams *params = &motor->params;
    /* Clips that move it follow its input, unless another character is what moves it. */
    if (params->use_root_motion_position && !motor->gives_way) {
        x = character->input[0] * params->speed * params->sideways_multiplier;
        y = character->input[1] * params->speed;
        if (y < 0) y *= params->backwards_multiplier;
    }
    parameters[PARAMETER_TRAVEL] = sqrtf(x * x + y * y);
    parameters[PARAMETER_TRAVEL_X] = x;
    parameters[PARAMETER_TRAVEL_Y] = y;
    parameters[PARAMETER_RISE] = rise;
}

void parameters_publish(const World *world, const Character *character,
                        float parameters[MAX_PARAMETERS]) {
    const Ability *ability = abilities_animated(&character->abilities);
    parameters[PARAMETER_HORIZONTAL] = character->input[0];
    parameters[PARAMETER_FORWARD] = character->input[1];
    parameters[PARAMETER_YAW_RATE] =
        (float)(character->motor.turned / character_dt(world, character));
    parameters[PARAMETER_SPEED] = character_speed(character);
    parameters[PARAMETER_MOVING] = (float)(character->input[0] != 0 || character->input[1] != 0);
    parameters[PARAMETER_GROUNDED] = (float)motor_grounded(&character->motor);
    parameters[PARAMETER_ABILITY_INDEX] = ability ? (float)ability_settings(ability)->index : 0;
    parameters[PARAMETER_ABILITY_INT_DATA] = ability ? (float)ability->state.int_data : 0;
    parameters[PARAMETER_ABILITY_FLOAT_DATA] = ability ? ability->state.float_data : 0;
    publish_travel(character, parameters);
    if (character->parameters)
        memcpy(&parameters[FIRST_STORED_PARAMETER], character->parameters, STORED_PARAMETERS_SIZE);
    else
        memset(&parameters[FIRST_STORED_PARAMETER], 0, STORED_PARAMETERS_SIZE);
}

static const char NOUN[] = "animator parameter";

void parameter_mark_set(World *world, Character *character, int index, bool is_boolean) {
    uint64_t boolean = is_boolean ? bit_of(index) : 0;
    character->scripted.given_parameters |= bit_of(index);
    character->scripted.given_booleans |= boolean;
    world->names.given_booleans |= boolean;
}

static bool reads_as_boolean(const World *world, const Character *character, int index) {
    const ScriptData *own = &character->scripted;
    uint64_t given =
        own->given_parameters & bit_of(index) ? own->given_booleans : world->names.given_booleans;
    return (world->names.boolean_parameters | given) & bit_of(index);
}

GaitStatus parameter_get(World *world, const Character *character, const char *name, Value *out) {
    const uint64_t whole = bit_of(PARAMETER_ABILITY_INDEX) | bit_of(PARAMETER_ABILITY_INT_DATA) |
                           bit_of(PARAMETER_LEG);
    float parameters[MAX_PARAMETERS];
    int index;
    GaitStatus status =
        name_index(&world->names.parameters, NOUN, name, false, &index, world_error(world));
    if (status) return status;
    parameters_publish(world, character, parameters);
    float value = parameters[index];
    if (reads_as_boolean(world, character, index))
        *out = gait_boolean(value != 0);
    else if ((whole & bit_of(index)) && value == floorf(value) && fabsf(value) < 0x1p62f)
        *out = gait_integer((int64_t)value);
    else
        *out = gait_number(value);
    return GAIT_OK;
}

GaitStatus parameter_set(World *world, Character *character, const char *name, const Value *value) {
    const Field number = {.name = name, .type = FIELD_DOUBLE, .min = -FLT_MAX, .max = FLT_MAX};
    bool is_boolean = value->type == GAIT_TYPE_BOOLEAN;
    if (!is_boolean && !field_fits(&number, value)) {
        world_fail(world, GAIT_BAD_VALUE, "%.300s ", name);
        field_describe_mismatch(&number, value, &world->error);
        return GAIT_BAD_VALUE;
    }
    int index;
    GaitStatus status =
        name_index(&world->names.parameters, NOUN, name, true, &index, world_error(world));
    if (!status && index < FIRST_STORED_PARAMETER)
        return world_fail(
            world, GAIT_BAD_VALUE,
            "the animator's '%s' is computed from the character's state and cannot be set", name);
    if (!status) parameter_mark_set(world, character, index, is_boolean);
    return status ? status : parameter_store(character, index, gait_value_number(*value));
}
