#include "world/properties/property.h"

GETTER(get_time, gait_number((double)subject->world->state.tick * subject->world->dt))

GETTER(get_player, subject->world->players.count
                       ? gait_character(subject->world->players.items[0]->motor.id)
                       : NIL)

SETTER(set_state, field_store(field, value, NULL, subject->world),
       world_apply_state(subject->world))

const Property world_properties[] = {
    MEMBER_PROPERTY("tick", World, state.tick, (FIELD_U64), .set = NULL),
    MEMBER_PROPERTY("tick_rate", World, state.tick_rate, (FIELD_DOUBLE), .set = NULL),
    MEMBER_PROPERTY("dt", World, dt, (FIELD_DOUBLE), .set = NULL),
    MEMBER_PROPERTY("threads", World, crowd.threads, (FIELD_INT), .set = NULL),
    MEMBER_PROPERTY("revision", World, revision, (FIELD_U64), .set = NULL),
    MEMBER_PROPERTY("gravity", World, state.gravity, (FIELD_FLOAT, .max = MAX_GRAVITY),
                    .set = set_state),
    PROPERTY("time", (FIELD_DOUBLE), .get = get_time),
    PROPERTY("player", (FIELD_CHARACTER), .get = get_player),
    {.get = NULL}};
