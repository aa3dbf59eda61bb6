#include "sim/character.h"

#include "sim/movement.h"
#include "sim/world.h"

#include <stdlib.h>

/* Seconds in the air for which a platform is kept whatever is below: longer than a jump lasts. */
#define PLATFORM_MEMORY 1.5

static const Field fields[] = {
    FIELD(Character, raw_input, FIELD_FLOAT, .length = 2, .stride = sizeof(float)),
    FIELD(Character, input, FIELD_FLOAT, .length = 2, .stride = sizeof(float)),
    FIELD(Character, last_raw_input, FIELD_FLOAT, .length = 2, .stride = sizeof(float)),
    FIELD(Character, own_gravity, FIELD_VEC, .min = -1.001, .max = 1.001),
    FIELD(Character, dead, FIELD_BOOL),
    FIELD(Character, was_grounded, FIELD_BOOL),
    FIELD(Character, was_crushed, FIELD_BOOL),
    FIELD(Character, resizing, FIELD_BOOL),
    FIELD(Character, look_yaw, FIELD_DOUBLE, .min = -180, .max = 180),
    FIELD(Character, look_pitch, FIELD_DOUBLE, .min = -90, .max = 90),
    FIELD(Character, grounded_changed_at, FIELD_DOUBLE),
    FIELD(Character, wanted_radius, FIELD_FLOAT, .min = MIN_RADIUS, .max = MAX_RADIUS),
    FIELD(Character, wanted_height, FIELD_FLOAT, .max = MAX_HEIGHT),
    FIELD(Character, teleport_count, FIELD_U32),
    FIELD(Character, inside_layers, FIELD_LAYERS),
};
const FieldTable character_fields = FIELD_TABLE(fields);

Character *character_create(CharacterId id, Point position, double yaw, const MotorShape *shape) {
    Character *character = calloc(1, sizeof *character);
    if (!character) return NULL;
    motor_init(&character->motor, id, position, yaw_wrap(yaw), shape);
    character->look_yaw = yaw_wrap(yaw);
    character->wanted_radius = character_radius(character);
    character->wanted_height = fminf(fmaxf(character_height(character), 0), MAX_HEIGHT);
    return character;
}

void character_destroy(Character *character) {
    if (!character) return;
    free(character->abilities.items);
    free(character->history.samples);
    visits_destroy(character->visits);
    free(character->actions.values.rest);
    free(character->parameters);
    free(character->camera);
    free(character->animation);
    free(character);
}

static MotorShape wanted_shape(const Character *character) {
    return motor_upright_shape(character->wanted_radius, character->wanted_height);
}

static void try_resize(World *world, Character *character) {
    MotorShape shape = wanted_shape(character);
    character->resizing = !motor_resize(world_crowd(world), &character->motor, &shape);
}

void character_decide(World *world, Character *character) {
    MotorIntent *intent = &character->motor.intent;
    movement_run(world, character);
    if (character->abilities.count) abilities_tick(world, character);
    if (character->resizing) try_resize(world, character);
    intent->x = character->input[0];
    intent->y = character->input[1];
}

/* A long flight over fixed ground is measured against that ground. Otherwise, one that glided off a
 * rising lift would rise for ever. */
static void forget_platform(const World *world, Character *character) {
    Motor *motor = &character->motor;
    if (vec3_is_zero(motor->drift) ||
        world_time_since(world, character->grounded_changed_at) < PLATFORM_MEMORY)
        return;
    Hit below;
    Filter solids = {.layers = motor->params.solid_layers, .solids = true};
    if (!space_cast_ray(world->space, motor->position, motor->gravity_direction, INFINITY, solids,
                        &below))
        return;
    const Body *ground = space_find(world->space, below.body);
    if (!ground->moving && vec3_is_zero(ground->conveyor))
        motor_set_platform_velocity(motor, glms_vec3_zero());
}

void character_report(World *world, Character *character) {
    bool grounded = motor_grounded(&character->motor), crushed = character->motor.crushed;
    if (grounded != character->was_grounded) {
        character->was_grounded = grounded;
        character->grounded_changed_at = (double)world->tick;
        events_send(world, character, (Event){.name = EVENT_GROUNDED, .flag = grounded});
    }
    if (!grounded) forget_platform(world, character);
    if (crushed != character->was_crushed) {
        character->was_crushed = crushed;
        events_send(world, character, (Event){.name = EVENT_CRUSHED, .flag = crushed});
    }
}

static Point shifted(Point point, Point from, Point to) {
    return (Point){point.x + (to.x - from.x), point.y + (to.y - from.y), point.z + (to.z - from.z)};
}

void character_teleport(Character *character, Point position, double yaw) {
    Camera *camera = character->camera;
    if (camera && camera->active) {
        camera->position = shifted(camera->position, character->motor.position, position);
        camera->pivot = shifted(camera->pivot, character->motor.position, position);
        camera->swept = false;
        camera->cut_count++;
    }
    motor_teleport(&character->motor, position, yaw_wrap(yaw));
    if (character->visits) character->visits->moved_from = position;
    character->teleport_count++;
}

static bool has_wanted_shape(const Character *character) {
    const MotorShape *shape = &character->motor.shape;
    Capsule has = shape->capsules[0], wanted = wanted_shape(character).capsules[0];
    return shape->count == 1 && has.radius == wanted.radius && vec3_equal(has.a, wanted.a) &&
           vec3_equal(has.b, wanted.b);
}

void character_want_size(World *world, Character *character, float radius, float height) {
    bool unchanged = radius == character->wanted_radius && height == character->wanted_height;
    if (unchanged && (character->resizing || has_wanted_shape(character))) return;
    character->wanted_radius = radius;
    character->wanted_height = height;
    try_resize(world, character);
}

bool character_set_shape(World *world, Character *character, const MotorShape *shape) {
    if (!motor_resize(world_crowd(world), &character->motor, shape)) return false;
    character->resizing = false;
    return true;
}

float character_height(const Character *character) {
    const MotorShape *shape = &character->motor.shape;
    float top = 0;
    for (const Capsule *part = shape->capsules; part < shape->capsules + shape->count; part++)
        top = fmaxf(top, fmaxf(part->a.y, part->b.y) + part->radius);
    return top;
}

float character_radius(const Character *character) {
    return character->motor.shape.capsules[0].radius;
}

float character_speed(const Character *character) {
    const Motor *motor = &character->motor;
    if (motor_grounded(motor)) return glms_vec3_norm(motor->velocity);
    return glms_vec3_norm(vec3_flatten(motor_relative_velocity(motor), motor->axes.up));
}
