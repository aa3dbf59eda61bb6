/* The numbers that a character publishes for its animator, with or without a rig. */
#pragma once

#include "world/state/world.h"

#define STORED_PARAMETERS_SIZE ((MAX_PARAMETERS - FIRST_STORED_PARAMETER) * sizeof(float))

/* One from FIRST_STORED_PARAMETER on. GAIT_BAD_VALUE: a float cannot hold it. */
GaitStatus parameter_store(Character *character, int index, double value);

/* Writes them all, by the indices of their names. Booleans are 0 and 1. */
void parameters_publish(const World *world, const Character *character,
                        float parameters[MAX_PARAMETERS]);

/* It has been set by name. */
void parameter_mark_set(World *world, Character *character, int index, bool is_boolean);

/* By name, as a number or a boolean. One that has been given a boolean reads as one, also on the
 * characters that have been given nothing for it. Setting adds the name if it is new. */
GaitStatus parameter_get(World *world, const Character *character, const char *name, Value *out);
GaitStatus parameter_set(World *world, Character *character, const char *name, const Value *value);

/* Its m/s to the right and forward, less those of what it rides on. */
static inline vec2s character_travel(const Character *character) {
    const Motor *motor = &character->motor;
    vec3s velocity = motor_relative_velocity(motor);
    return (vec2s){
        {glms_vec3_dot(velocity, motor->axes.right), glms_vec3_dot(velocity, motor->axes.forward)}};
}
