#include "world/objects/props.h"
#include "world/properties/property.h"

GETTER(get_time, gait_number(world_time(subject->world)))

GETTER(get_player, subject->world->players.count
                       ? gait_character(subject->world->players.items[0]->motor.id)
                       : NIL)

static GaitStatus set_gravity(const PropertyOwner *subject, const Field *field,
                              const Value *value) {
    World *world = subject->world;
    float before = world->state.gravity;
    field_store(field, value, NULL, world);
    world_apply_state(world);
    if (world->state.gravity != before) props_disturb_near(world, (Point){0, 0, 0}, INFINITY);
    return GAIT_OK;
}

SETTER(set_clock, field_store(field, value, NULL, subject->world),
       subject->world->has_uneven_time = true)

const Property world_properties[] = {
    MEMBER_PROPERTY("tick", World, state.tick, (FIELD_U64), .set = NULL),
    MEMBER_PROPERTY("tick_rate", World, state.tick_rate, (FIELD_DOUBLE), .set = NULL),
    MEMBER_PROPERTY("dt", World, dt, (FIELD_DOUBLE), .set = NULL),
    MEMBER_PROPERTY("threads", World, crowd.threads, (FIELD_INT), .set = NULL),
    MEMBER_PROPERTY("revision", World, revision, (FIELD_U64), .set = NULL),
    MEMBER_PROPERTY("gravity", World, state.gravity, (FIELD_FLOAT, .max = MAX_GRAVITY),
                    .set = set_gravity),
    MEMBER_PROPERTY("time_scale", World, state.clock.time_scale,
                    (FIELD_DOUBLE, .max = MAX_TIME_SCALE), .set = set_clock),
    MEMBER_PROPERTY("hit_stop", World, state.clock.hit_stop, (FIELD_DOUBLE, .max = MAX_HIT_STOP),
                    .set = set_clock),
    PROPERTY("time", (FIELD_DOUBLE), .get = get_time),
    PROPERTY("player", (FIELD_CHARACTER), .get = get_player),
    {.get = NULL}};
