#include "world/characters/motor_events.h"

#include "world/state/events.h"

/* Seconds in the air for which a platform is kept whatever is below: longer than a jump lasts. */
#define PLATFORM_MEMORY 1.5

/* A long flight over fixed ground is measured against that ground. Otherwise, one that glided off a
 * rising lift would rise for ever. So is one whose time is stopped, from the start. */
static void forget_platform(const World *world, Character *character) {
    Motor *motor = &character->motor;
    if (vec3_is_zero(motor->drift) ||
        (!character->clock.stopped &&
         time_since(world, character, character->grounded_changed_at) < PLATFORM_MEMORY))
        return;
    Hit below;
    Filter solids = {
        .layers = motor->params.solid_layers, .solids = true, .gravity = &motor->gravity_direction};
    if (!space_cast_ray(world->space, motor->position, motor->gravity_direction, INFINITY, solids,
                        &below))
        return;
    const Body *ground = space_find(world->space, below.body);
    if (!ground->moving && vec3_is_zero(ground->conveyor))
        motor_set_platform_velocity(motor, glms_vec3_zero());
}

void character_send_motor_events(World *world, Character *character) {
    bool grounded = motor_grounded(&character->motor), crushed = character->motor.crushed;
    if (grounded != character->was_grounded) {
        character->was_grounded = grounded;
        character->grounded_changed_at = character_now(character);
        event_send(world, character, EVENT_GROUNDED, gait_boolean(grounded), NIL);
    }
    if (!grounded) forget_platform(world, character);
    if (crushed != character->was_crushed) {
        character->was_crushed = crushed;
        event_send(world, character, EVENT_CRUSHED, gait_boolean(crushed), NIL);
    }
}
