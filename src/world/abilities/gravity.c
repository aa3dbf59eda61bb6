#include "world/abilities/gravity.h"

static bool is_set(vec3s direction) { return glms_vec3_norm2(direction) > 0; }

/* Setting the same direction again would wake a motor that is at rest. */
static void point_gravity(Motor *motor, vec3s direction) {
    if (!vec3_equal(direction, motor->gravity_direction))
        motor_set_gravity_direction(motor, direction);
}

vec3s gravity_own(const Character *character) {
    return is_set(character->own_gravity) ? character->own_gravity
                                          : character->motor.gravity_direction;
}

void gravity_set_own(Character *character, vec3s unit_direction) {
    if (is_set(character->own_gravity))
        character->own_gravity = unit_direction;
    else
        point_gravity(&character->motor, unit_direction);
}

void gravity_override(Character *character, Ability *ability, vec3s direction) {
    if (!is_set(direction) && !is_set(ability->state.gravity)) return;
    ability->state.gravity = direction;
    character->own_gravity = gravity_own(character);
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        vec3s wanted = character->abilities.items[__builtin_ctzll(rest)].state.gravity;
        if (!is_set(wanted)) continue;
        point_gravity(&character->motor, wanted);
        return;
    }
    point_gravity(&character->motor, character->own_gravity);
    character->own_gravity = glms_vec3_zero();
}

static bool is_valid(vec3s direction) {
    return !is_set(direction) || fabsf(glms_vec3_norm2(direction) - 1) < 1e-3f;
}

bool gravity_is_valid(const Character *character) {
    for (int index = 0; index < character->abilities.count; index++)
        if (!is_valid(character->abilities.items[index].state.gravity)) return false;
    return is_valid(character->own_gravity);
}
