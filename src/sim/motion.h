/* Movement of a mouse or a wheel adds up until a tick takes it, as a rate, on top of its action. */
#pragma once

#include "motor/motor.h"
#include "sim/character.h"

typedef struct Motion {
    CharacterId character;
    int action;
    float amount; /* waiting */
    float rate;   /* a second, while a tick has it; otherwise 0 */
} Motion;

GaitStatus motion_add(World *world, const Character *character, int action, float amount);

/* What is waiting for the next tick. */
float motion_waiting(const World *world, const Character *character, int action);

/* The action's value on this tick, motion included. */
float motion_action_value(const World *world, const Character *character, int action);

/* Before the actions of a tick are read, and after its last phase. */
void motions_take(World *world);
void motions_finish(World *world);
