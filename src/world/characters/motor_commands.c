#include "world/characters/motor_commands.h"

GaitStatus character_impulse(World *world, Character *character, vec3s change) {
    if (glms_vec3_norm(glms_vec3_add(character->motor.velocity, change)) > 2 * MAX_SPEED)
        return world_fail(world, GAIT_BAD_VALUE, "the impulse would take the character past %d m/s",
                          (int)MAX_SPEED);
    motor_impulse(&character->motor, change);
    return GAIT_OK;
}

static uint32_t id_if(GaitType type, Value handle) {
    return handle.type == type ? handle.handle.id : 0;
}

GaitStatus character_attach(World *world, Character *character, Value carrier, bool is_solid) {
    GaitStatus status =
        motor_attach(world_crowd(world), &character->motor, id_if(GAIT_TYPE_BODY, carrier),
                     id_if(GAIT_TYPE_CHARACTER, carrier), is_solid);
    return status ? world_fail(world, status, "attach: the character would come to carry itself")
                  : GAIT_OK;
}

void character_ignore(Character *character, Value other) {
    character->motor.ignored_body = id_if(GAIT_TYPE_BODY, other);
    character->motor.ignored_character = id_if(GAIT_TYPE_CHARACTER, other);
}
