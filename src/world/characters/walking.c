#include "world/characters/walking.h"

#include "math/exact.h"
#include "world/characters/movement.h"

/* The fraction of the angle left that it turns in a second, where the rate is limited. */
#define TURN_EASING 10

/* Stands in for a multiplier of zero, so that a velocity that way asks for all that there is. */
#define MIN_MULTIPLIER 1e-3

void walking_turn(Character *character, double degrees, double steering, double max_rate,
                  double dt) {
    if (max_rate < INFINITY) {
        steering += degrees * fmin(TURN_EASING, 1 / dt);
        steering = fmax(-max_rate, fmin(steering, max_rate));
        degrees = 0;
    }
    character->motor.intent.turn = (float)degrees;
    character->motor.intent.steer = (float)steering;
}

static double unscaled(double speed, double multiplier) {
    return speed / (multiplier > MIN_MULTIPLIER ? multiplier : MIN_MULTIPLIER);
}

void walking_ask_for(Character *character, double right, double forward, double pace, double dt) {
    const Motor *motor = &character->motor;
    const MotorParams *params = &motor->params;
    /* The motor turns before it moves. */
    SinCos turn = sincos_degrees(movement_requested_turn(motor, dt) * movement_turn_scale(motor));
    double x = right * turn.cos - forward * turn.sin, y = right * turn.sin + forward * turn.cos;
    x = params->sideways_multiplier > 0 ? unscaled(x, params->sideways_multiplier) : 0;
    if (y < 0) y = unscaled(y, params->backwards_multiplier);
    double speed = sqrt(x * x + y * y), full_speed = walking_full_speed(motor);
    double scale = speed > pace * full_speed ? pace / speed : 1 / full_speed;
    character->input[0] = (float)(x * scale);
    character->input[1] = (float)(y * scale);
}
