#include "world/characters/movement.h"

#include "math/exact.h"
#include "math/smooth.h"

#include <string.h>

static void call_movement(World *world, Character *character, Callback callback, float results[2]) {
    const Instance *current = character->movement.current;
    if (current && instance_has(current, callback))
        world->hooks->movement(world, character, callback, results);
}

static void cap_length(float input[2]) {
    float limit = (float)input_limit(input[0], input[1]);
    float squared = input[0] * input[0] + input[1] * input[1];
    if (squared <= limit * limit) return;
    float scale = limit / sqrtf(squared);
    input[0] *= scale;
    input[1] *= scale;
}

static void process_input(World *world, Character *character) {
    InputMemo *memo = &character->input_memo;
    bool faces_look = character_faces_look(character);
    /* By their bits, as a script can tell zero from minus zero. */
    uint64_t raw, last_raw;
    memcpy(&raw, character->raw_input, sizeof raw);
    memcpy(&last_raw, character->last_raw_input, sizeof last_raw);
    if (memo->known && memo->faced_look == faces_look && raw == last_raw) {
        memcpy(character->input, memo->input, sizeof memo->input);
        return;
    }
    /* Before the call, as one that fails or changes the movement type forgets it again. */
    memo->known = memo->pure;
    memo->faced_look = faces_look;
    memcpy(character->input, character->raw_input, sizeof character->input);
    call_movement(world, character, CALLBACK_INPUT, character->input);
    cap_length(character->input);
    memcpy(memo->input, character->input, sizeof memo->input);
}

void movement_run(World *world, Character *character) {
    float turn[2] = {0, 0};
    memcpy(character->last_raw_input, character->raw_input, sizeof character->raw_input);
    character->raw_input[0] = actions_get(&character->actions, ACTION_HORIZONTAL);
    character->raw_input[1] = actions_get(&character->actions, ACTION_FORWARD);
    call_movement(world, character, CALLBACK_INTENT, character->raw_input);
    call_movement(world, character, CALLBACK_YAW, turn);
    if (character_faces_look(character))
        turn[0] = (float)yaw_delta(character->motor.yaw, character->look_yaw);
    character->motor.intent = (MotorIntent){.turn = turn[0], .steer = turn[1]};
    process_input(world, character);
}

double movement_requested_turn(const Motor *motor, double dt) {
    const MotorIntent *intent = &motor->intent;
    return intent->turn * factor_per_tick(motor->params.rotation_speed, dt) + intent->steer * dt;
}

void movement_input_toward(const Character *character, double yaw, double strength, double dt,
                           double input[2]) {
    const Motor *motor = &character->motor;
    const MotorParams *params = &motor->params;
    /* The motor turns before it moves. */
    double turn = movement_requested_turn(motor, dt) * movement_turn_scale(motor);
    SinCos direction = sincos_degrees(yaw - motor->yaw - turn);
    /* Each axis is weighted by the other's multiplier, so that the two together bend nothing. */
    double x = direction.sin * (direction.cos < 0 ? params->backwards_multiplier : 1);
    double y = direction.cos * params->sideways_multiplier;
    double length = params->sideways_multiplier > 0 ? sqrt(x * x + y * y) : 0;
    input[0] = strength * (length > 0 ? x / length : direction.sin);
    input[1] = strength * (length > 0 ? y / length : direction.cos);
}
