#include "sim/parameters.h"

#include "sim/world.h"

#include <string.h>

bool parameter_names_init(Names *names) {
    static const char *const standard[] = {
        "horizontal",    "forward",          "yaw_rate",           "speed",  "moving", "grounded",
        "ability_index", "ability_int_data", "ability_float_data", "height", "aiming", "leg"};
    return names_init(names, MAX_PARAMETERS, standard, COUNT_OF(standard));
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
    parameters[PARAMETER_ABILITY_INDEX] = ability ? (float)ability->settings.index : 0;
    parameters[PARAMETER_ABILITY_INT_DATA] = ability ? (float)ability->state.int_data : 0;
    parameters[PARAMETER_ABILITY_FLOAT_DATA] = ability ? ability->state.float_data : 0;
    memcpy(&parameters[FIRST_STORED_PARAMETER], character->parameters,
           sizeof character->parameters);
}
