#include "world/characters/shape.h"

static MotorShape wanted_shape(const Character *character) {
    return motor_upright_shape(character->wanted_radius, character->wanted_height);
}

void character_try_resize(World *world, Character *character) {
    MotorShape shape = wanted_shape(character);
    character->resizing = !motor_resize(world_crowd(world), &character->motor, &shape);
}

static bool has_wanted_shape(const Character *character) {
    const MotorShape *shape = &character->motor.shape;
    Capsule has = shape->capsules[0], wanted = wanted_shape(character).capsules[0];
    return shape->count == 1 && has.radius == wanted.radius && vec3_equal(has.a, wanted.a) &&
           vec3_equal(has.b, wanted.b);
}

void character_request_size(World *world, Character *character, float radius, float height) {
    bool unchanged = radius == character->wanted_radius && height == character->wanted_height;
    if (unchanged && (character->resizing || has_wanted_shape(character))) return;
    character->wanted_radius = radius;
    character->wanted_height = height;
    character_try_resize(world, character);
}

bool character_set_shape(World *world, Character *character, const MotorShape *shape) {
    if (!motor_resize(world_crowd(world), &character->motor, shape)) return false;
    character->resizing = false;
    return true;
}
