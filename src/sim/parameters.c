#include "sim/parameters.h"

#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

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

bool parameter_names_init(Names *names) {
    return names_init(names, MAX_PARAMETERS, standard_parameters, FIRST_OWN_PARAMETER);
}

bool parameter_set(Character *character, int index, float value) {
    if (!character->parameters && value != 0)
        character->parameters = calloc(1, STORED_PARAMETERS_SIZE);
    if (!character->parameters) return value == 0;
    character->parameters[index - FIRST_STORED_PARAMETER] = value == 0 ? 0 : value;
    return true;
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
    if (params->use_root_motion_position) {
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
    const Ability *ability = abilities_animated(character);
    parameters[PARAMETER_HORIZONTAL] = character->input[0];
    parameters[PARAMETER_FORWARD] = character->input[1];
    parameters[PARAMETER_YAW_RATE] = (float)(character->motor.turned / world->dt);
    parameters[PARAMETER_SPEED] = character_speed(character);
    parameters[PARAMETER_MOVING] = (float)(character->input[0] != 0 || character->input[1] != 0);
    parameters[PARAMETER_GROUNDED] = (float)motor_grounded(&character->motor);
    parameters[PARAMETER_ABILITY_INDEX] = ability ? (float)ability->settings->index : 0;
    parameters[PARAMETER_ABILITY_INT_DATA] = ability ? (float)ability->state.int_data : 0;
    parameters[PARAMETER_ABILITY_FLOAT_DATA] = ability ? ability->state.float_data : 0;
    publish_travel(character, parameters);
    if (character->parameters)
        memcpy(&parameters[FIRST_STORED_PARAMETER], character->parameters, STORED_PARAMETERS_SIZE);
    else
        memset(&parameters[FIRST_STORED_PARAMETER], 0, STORED_PARAMETERS_SIZE);
}
