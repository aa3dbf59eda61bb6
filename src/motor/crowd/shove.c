#include "motor/crowd/shove.h"

#include "motor/crowd/workers.h"
#include "motor/move/depenetrate.h"
#include "motor/move/separation.h"
#include "motor/platforms/wait.h"

/* A character that is shoved to and fro this often in one tick has no room. */
#define MAX_SHOVES 24

/* The character of lowest id above `after` that this one overlaps, or NULL. */
static Motor *next_overlapped(Crowd *crowd, Motor *motor, CharacterId after) {
    MoveContext *context = crowd_begin_alone(crowd, motor, 0);
    if (!context) return NULL;
    separate_around(context, glms_vec3_zero(), 0);
    for (size_t i = 0; i < context->separating.count; i++)
        if (context->separating.items[i].character > after)
            return crowd_find(crowd, context->separating.items[i].character);
    return NULL;
}

/* NULL if it is not to be changed, or memory runs out. */
static MoveContext *begin_shove(const Tick *tick, Motor *motor) {
    MoveContext *context =
        tick_includes(tick, motor) ? crowd_begin_alone(tick->crowd, motor, 0) : NULL;
    if (context) wait_save_motor(context);
    return context;
}

static bool give_way(const Tick *tick, Motor *motor, const Motor *to) {
    MoveContext *context = motor->cache.shoves < MAX_SHOVES ? begin_shove(tick, motor) : NULL;
    if (!context) return false;
    context->only = to->id;
    vec3s at = glms_vec3_zero();
    if (!depenetrate(context, &at, 2 * motor->derived.min_radius)) return false;
    context_advance(context, at);
    grid_note_change(motor);
    motor->cache.shoves++;
    if (tick_includes(tick, to)) wait_note_pusher(tick->crowd->space, motor, to->cache.pusher);
    return true;
}

/* For one of a pair that cannot be parted. Its carrier is to blame where nothing has pushed, unless
 * it is only taking along two that were crushed together before. */
static void crush(const Tick *tick, Motor *motor, const Motor *other) {
    MoveContext *context = begin_shove(tick, motor);
    if (!context) return;
    bool both = tick_includes(tick, other);
    BodyId pusher = motor->cache.pusher, other_pusher = both ? other->cache.pusher : 0;
    motor->crushed = true;
    wait_request(context, motor, pusher);
    wait_request(context, motor, other_pusher);
    bool taken_along = both && motor->cache.was_penetrated &&
                       motor->cache.carrier == other->cache.carrier && !motor->cache.pushed &&
                       !other->cache.pushed;
    if (pusher || other_pusher || taken_along) return;
    wait_request(context, motor, motor->cache.carrier);
    if (both) wait_request(context, motor, other->cache.carrier);
}

/* Those that were put on top of each other part by themselves, as on fixed ground. */
static bool overlapped_already(const Tick *tick, const Motor *a, const Motor *b) {
    return a->placed || b->placed ||
           (a->cache.rides_alone && b->cache.rides_alone && a->cache.carrier == b->cache.carrier &&
            tick_includes(tick, b));
}

static bool shove_others(const Tick *tick, Motor *motor) {
    for (Motor *other = next_overlapped(tick->crowd, motor, 0); other;
         other = next_overlapped(tick->crowd, motor, other->id)) {
        if (overlapped_already(tick, motor, other)) continue;
        Motor *moved = give_way(tick, other, motor)   ? other
                       : give_way(tick, motor, other) ? motor
                                                      : NULL;
        if (moved && !array_push(&tick->crowd->scratch->shoves, moved)) return false;
        if (!moved) crush(tick, motor, other), crush(tick, other, motor);
    }
    return true;
}

bool pass_on_shoves(const Tick *tick) {
    CrowdScratch *scratch = tick->crowd->scratch;
    scratch->shoves.count = 0;
    for (size_t i = 0; i < tick->count; i++) {
        Motor *motor = tick->motors[i];
        if (motor->cache.shoves && motor_collides_with_characters(motor) &&
            !array_push(&scratch->shoves, motor))
            return false;
    }
    for (size_t i = 0; i < scratch->shoves.count; i++)
        if (!shove_others(tick, scratch->shoves.items[i])) return false;
    return true;
}
