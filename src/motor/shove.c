#include "motor/shove.h"

#include "motor/fences.h"
#include "motor/room.h"

/* A character that is shoved to and fro this often in one tick has no room. */
#define MAX_SHOVES 24

static Mover *begin_shove(Crowd *crowd, Motor *motor) {
    Mover *mover = crowd_begin_change(crowd, motor);
    if (mover) mover->query.rewind = 0;
    return mover;
}

/* The character of lowest id above `after` that this one overlaps, or NULL. */
static Motor *next_overlapped(Crowd *crowd, Motor *motor, CharacterId after) {
    Mover *mover = begin_shove(crowd, motor);
    if (!mover) return NULL;
    fences_around(mover, glms_vec3_zero(), 0);
    for (size_t i = 0; i < mover->fences.count; i++)
        if (mover->fences.items[i].character > after)
            return crowd_find(crowd, mover->fences.items[i].character);
    return NULL;
}

static bool give_way(Crowd *crowd, Motor *motor, const Motor *to) {
    Mover *mover = motor->cache.shoves < MAX_SHOVES ? begin_shove(crowd, motor) : NULL;
    if (!mover) return false;
    mover->only = to->id;
    vec3s at = glms_vec3_zero();
    if (!make_room(mover, &at, 2 * motor->derived.min_radius)) return false;
    mover_advance(mover, at);
    grid_note_change(motor);
    motor->cache.shoves++;
    return true;
}

static bool shove_others(Crowd *crowd, Motor *motor, Shoves *queue) {
    for (Motor *other = next_overlapped(crowd, motor, 0); other;
         other = next_overlapped(crowd, motor, other->id)) {
        /* Those that were put on top of each other part by themselves. */
        if (motor->placed || other->placed) continue;
        Motor *moved = give_way(crowd, other, motor)   ? other
                       : give_way(crowd, motor, other) ? motor
                                                       : NULL;
        if (moved && !array_push(queue, moved)) return false;
        if (!moved) motor->crushed = other->crushed = true;
    }
    return true;
}

bool pass_on_shoves(Crowd *crowd, Shoves *queue) {
    queue->count = 0;
    for (size_t i = 0; i < crowd->motors.count; i++) {
        Motor *motor = crowd->motors.items[i];
        if (motor->cache.shoves && motor_collides_with_characters(motor) &&
            !array_push(queue, motor))
            return false;
    }
    for (size_t i = 0; i < queue->count; i++)
        if (!shove_others(crowd, queue->items[i], queue)) return false;
    return true;
}
