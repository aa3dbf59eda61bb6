#include "motor/crowd/riders.h"

#include "motor/crowd/attach.h"
#include "motor/crowd/workers.h"
#include "motor/move/character_planes.h"
#include "motor/platforms/carry.h"
#include "motor/platforms/wait.h"

#include <stdlib.h>

/* Follows the mounts down from a motor. A bad snapshot could make a ring of them. */
static Rider describe(const Crowd *crowd, Motor *motor) {
    Rider rider = {motor, crowd_find(crowd, motor->attached_character), .lowest = motor->id};
    for (const Motor *mount = rider.mount; mount && rider.depth < crowd->motors.count;
         mount = crowd_find(crowd, mount->attached_character))
        rider.depth++, rider.lowest = mount->id;
    return rider;
}

bool riders_note(Crowd *crowd, Motor *motor) {
    Rider rider = describe(crowd, motor);
    if (rider.mount) return array_push(&crowd->scratch->riders, rider);
    motor_attach(crowd, motor, 0, 0, false);
    return true;
}

static int compare_riders(const void *left, const void *right) {
    const Rider *a = left, *b = right;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return a->motor->id < b->motor->id ? -1 : 1;
}

void riders_sort(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    if (scratch->riders.count > 1)
        qsort(scratch->riders.items, scratch->riders.count, sizeof(Rider), compare_riders);
}

static MoveContext *begin(const Tick *tick, const Rider *rider) {
    MoveContext *context = crowd_first_context(tick->crowd);
    context_begin(context, tick->crowd->space, rider->motor);
    return context;
}

static void follow(const Tick *tick, MoveContext *context, const Rider *rider) {
    carry_with_mount(context, rider->mount, tick->dt, false);
    motor_keep_in_world(rider->motor);
}

void riders_follow_teleports(const Tick *tick) {
    for (size_t i = 0; i < tick->crowd->scratch->riders.count; i++) {
        const Rider *rider = &tick->crowd->scratch->riders.items[i];
        if (rider->mount->placed) follow(tick, begin(tick, rider), rider);
    }
}

void riders_follow_bodies(const Tick *tick) {
    for (size_t i = 0; i < tick->crowd->scratch->riders.count; i++) {
        const Rider *rider = &tick->crowd->scratch->riders.items[i];
        MotorCache *cache = &rider->motor->cache;
        MoveContext *context = begin(tick, rider);
        wait_save_motor(context);
        if (tick_includes(tick, rider->mount)) {
            cache->carrier = rider->mount->cache.carrier;
            cache->pusher = rider->mount->cache.pusher;
        }
        carry_with_mount(context, rider->mount, tick->dt, true);
        wait_for_rider(context);
    }
}

/* A rider's own move and its ride share its half of the separation from each other character. Those
 * on the same mount move with it, and are left out. */
static void keep_off_others(const Tick *tick, MoveContext *context, const Rider *rider) {
    const Motor *motor = rider->motor;
    Pose to = motor_pose(rider->mount);
    Point end = pose_to_world(&to, pose_to_local(&motor->mount, motor->position));
    float swing = angle_bound(motor->mount.rotation, to.rotation) * motor->derived.extent;
    character_planes_for_ride(context, tick->grid,
                              glms_vec3_norm(point_offset(motor->position, end)) + swing);
    SeparatingPlanes *planes = &context->separating;
    size_t kept = 0;
    for (size_t i = 0; i < planes->count; i++) {
        Motor *other = crowd_find(tick->crowd, planes->items[i].character);
        if (describe(tick->crowd, other).lowest != rider->lowest)
            planes->items[kept++] = planes->items[i];
    }
    planes->count = kept;
}

void riders_follow_moves(const Tick *tick) {
    for (size_t i = 0; i < tick->crowd->scratch->riders.count; i++) {
        const Rider *rider = &tick->crowd->scratch->riders.items[i];
        MoveContext *context = begin(tick, rider);
        if (tick->grid && motor_collides_with_characters(rider->motor))
            keep_off_others(tick, context, rider);
        follow(tick, context, rider);
    }
}
