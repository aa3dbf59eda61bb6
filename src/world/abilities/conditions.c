#include "world/abilities/conditions.h"

static float dot(const float a[2], const float b[2]) { return a[0] * b[0] + a[1] * b[1]; }

/* How the raw input compares with the last tick's, and with any that is remembered. */
static uint32_t input_trends(const Character *character, uint32_t wanted) {
    const InputHistory *history = &character->history;
    const float *raw = character->raw_input;
    float squared = dot(raw, raw), strongest = 0, min_dot = 0;
    bool grows = squared > dot(character->last_raw_input, character->last_raw_input);
    bool looks_back = wanted & (1u << CONDITION_REVERSING | (uint32_t)!grows << CONDITION_SLOWING);
    size_t span = looks_back ? history_span(history) : 0;
    for (size_t i = 0; i < span; i++) {
        const float *earlier = history_at(history, i)->raw;
        strongest = glm_max(dot(earlier, earlier), strongest);
        min_dot = glm_min(dot(raw, earlier), min_dot);
    }
    return (uint32_t)grows << CONDITION_SPEEDING_UP |
           (uint32_t)(squared < strongest && !grows) << CONDITION_SLOWING |
           (uint32_t)(min_dot < 0) << CONDITION_REVERSING;
}

static uint32_t state_of(const Character *character) {
    const Motor *motor = &character->motor;
    bool moving = character->raw_input[0] != 0 || character->raw_input[1] != 0;
    uint32_t holding = 1u << (moving ? CONDITION_MOVING : CONDITION_STILL) |
                       (uint32_t)motor->touching_wall << CONDITION_TOUCHING_WALL |
                       (uint32_t)motor->pushing << CONDITION_PUSHING |
                       (uint32_t)motor->crushed << CONDITION_CRUSHED |
                       (uint32_t)character->dead << CONDITION_DEAD;
    if (motor_grounded(motor)) return holding | 1u << CONDITION_GROUNDED;
    bool rising = motor_vertical_speed(motor) > 0;
    return holding | 1u << CONDITION_AIRBORNE |
           1u << (rising ? CONDITION_RISING : CONDITION_FALLING) |
           (uint32_t)(motor->ground.kind == GROUND_STEEP) << CONDITION_SLIDING;
}

uint32_t conditions_of(const Character *character, uint32_t wanted) {
    const uint32_t trends =
        1u << CONDITION_SPEEDING_UP | 1u << CONDITION_SLOWING | 1u << CONDITION_REVERSING;
    return (state_of(character) | (wanted & trends ? input_trends(character, wanted) : 0)) & wanted;
}
