#include "sim/conditions.h"

#include "sim/character.h"

const ConditionInfo condition_info[CONDITION_COUNT] = {
    [CONDITION_GROUNDED] = {"grounded", "not on the ground"},
    [CONDITION_AIRBORNE] = {"airborne", "not in the air"},
    [CONDITION_MOVING] = {"moving", "there is no movement input"},
    [CONDITION_STILL] = {"still", "there is movement input"},
    [CONDITION_RISING] = {"rising", "not rising"},
    [CONDITION_FALLING] = {"falling", "not falling"},
    [CONDITION_SLIDING] = {"sliding", "not on a steep slope"},
    [CONDITION_TOUCHING_WALL] = {"touching_wall", "not touching a wall"},
    [CONDITION_CRUSHED] = {"crushed", "not crushed"},
    [CONDITION_DEAD] = {"dead", "not dead"},
};

uint32_t conditions_of(const Character *character) {
    const Motor *motor = &character->motor;
    bool moving = character->raw_input[0] != 0 || character->raw_input[1] != 0;
    uint32_t holding = 1u << (moving ? CONDITION_MOVING : CONDITION_STILL) |
                       (uint32_t)motor->touching_wall << CONDITION_TOUCHING_WALL |
                       (uint32_t)motor->crushed << CONDITION_CRUSHED |
                       (uint32_t)character->dead << CONDITION_DEAD;
    if (motor_grounded(motor)) return holding | 1u << CONDITION_GROUNDED;
    bool rising = glms_vec3_dot(motor->velocity, motor->gravity_direction) < 0;
    return holding | 1u << CONDITION_AIRBORNE |
           1u << (rising ? CONDITION_RISING : CONDITION_FALLING) |
           (uint32_t)(motor->ground.kind == GROUND_STEEP) << CONDITION_SLIDING;
}
