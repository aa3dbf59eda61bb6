#include "world/time_scale.h"

#include "world/objects/bodies.h"

static void advance(Clock *clock, const Clock *outer, double tick_length) {
    double rate = outer->rate * clock->time_scale;
    clock->stopped = outer->stopped || clock->hit_stop > 0 || rate < MIN_CLOCK_RATE;
    if (!clock->stopped) clock->rate = rate;
    clock->lost_ticks += clock->stopped ? 1 : 1 - rate;
    double left = clock->hit_stop - tick_length;
    clock->hit_stop = left > TIME_TOLERANCE ? left : 0;
}

static void advance_character(const World *world, Character *character) {
    Clock *clock = &character->clock;
    Motor *motor = &character->motor;
    double rate_before = clock->rate;
    advance(clock, &world->state.clock, world->tick_length);
    motor_set_time_scale(motor, clock->stopped ? 0 : clock->time_scale);
    /* It is read as a rate, by dividing it by the length of a tick. */
    motor->turned *= (float)(clock->rate / rate_before);
    /* Scripts add these turns up, so those of the ticks that they miss are kept for them. */
    float turn = motor->carried_turn + character->missed_turn;
    motor->carried_turn = clock->stopped ? 0 : turn;
    character->missed_turn = clock->stopped ? (float)yaw_wrap(turn) : 0;
}

static void scale_impulses(float *impulses, size_t count, double ratio) {
    for (size_t i = 0; i < count; i++)
        impulses[i] = glm_clamp((float)(impulses[i] * ratio), -MAX_IMPULSE / 2, MAX_IMPULSE / 2);
}

/* The impulses that are kept for the next tick stand for forces, and so go with its length. */
static void rescale_forces(World *world, BodyInfo *info, double ratio) {
    PropState *prop = info->prop;
    if (info->joint) scale_impulses(info->joint->impulses, JOINT_IMPULSES, ratio);
    if (prop) scale_impulses(prop->push.raw, 3, ratio);
    if (prop) scale_impulses(prop->angular_push.raw, 3, ratio);
    for (size_t i = 0; prop && i < prop->contacts.count; i++)
        scale_impulses(prop->contacts.items[i].impulse.raw, 3, ratio);
    if (prop || info->joint) body_mark_dirty(world, info);
}

/* What characters gave to a prop is for the next tick in which anything moves. */
static void postpone_push(World *world, BodyInfo *info) {
    if (!info->prop || info->prop->push_tick + 1 != world->state.tick) return;
    info->prop->push_tick++;
    body_mark_dirty(world, info);
}

static void advance_world(World *world) {
    Clock *clock = &world->state.clock;
    double rate_before = clock->rate;
    advance(clock, &STEADY_CLOCK, world->tick_length);
    world_apply_state(world);
    if (!world->prop_count || world->isolated || (!clock->stopped && clock->rate == rate_before))
        return;
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (clock->stopped)
            postpone_push(world, world->bodies.items[i]);
        else
            rescale_forces(world, world->bodies.items[i], clock->rate / rate_before);
    }
}

void clocks_advance(World *world) {
    bool is_uneven = !clock_is_steady(&world->state.clock);
    advance_world(world);
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        is_uneven |= !clock_is_steady(&character->clock);
        advance_character(world, character);
    }
    /* While some are stepped alone, the others' clocks are not looked at. */
    world->has_uneven_time = is_uneven || world->isolated;
}
