#include "motor/platforms/wait.h"

#include <string.h>

/* In metres a tick. A light body may push a character this far, or one that has been driven into a
 * wall could never come out again. */
#define MAX_LIGHT_PUSH 0.01f

void wait_save_motor(MoveContext *context) {
    if (!space_any_may_wait(context->space)) return;
    if (!array_reserve(&context->backups, context->backups.count + 1)) {
        context->out_of_memory = true;
        return;
    }
    Backup *backup = &context->backups.items[context->backups.count++];
    backup->motor = context->motor;
    memcpy(backup->state, context->motor, sizeof backup->state);
}

void wait_restore_motors(MoveContext *context) {
    while (context->backups.count > 0) {
        const Backup *backup = &context->backups.items[--context->backups.count];
        MotorCache *cache = &backup->motor->cache;
        /* The grid may have been built again meanwhile. */
        Grid *grid = cache->grid;
        uint32_t slot = cache->slot;
        memcpy(backup->motor, backup->state, sizeof backup->state);
        cache->grid = grid, cache->slot = slot;
    }
}

void wait_request(MoveContext *context, Motor *motor, BodyId body) {
    if (!space_may_wait(context->space, body)) return;
    context->out_of_memory |= !array_push(&context->wait_requests, (WaitRequest){motor, body});
}

void wait_note_pusher(const Space *space, Motor *motor, BodyId body) {
    if (body && (!motor->cache.pusher || space_may_wait(space, body))) motor->cache.pusher = body;
}

void wait_if_light(MoveContext *context, const Contact *contact, vec3s push) {
    Motor *motor = context->motor;
    if (contact->body == motor->cache.carrier ||
        !is_light_for(motor, space_find(context->space, contact->body)))
        return;
    /* It may follow a character that is about to move away in any case. */
    float speed = glm_max(glms_vec3_dot(to_local(context, motor->velocity), contact->normal), 0);
    if (contact->floor && motor_grounded(motor)) speed += MAX_FOOTING_JERK;
    if (glms_vec3_dot(push, contact->normal) >
        MAX_LIGHT_PUSH + speed * (float)motor->derived.tick_dt)
        wait_request(context, motor, contact->body);
}

void wait_for_rider(MoveContext *context) {
    Motor *rider = context->motor;
    if (!rider->cache.pushed_down) return;
    wait_request(context, rider, rider->cache.pusher);
    wait_request(context, rider, rider->cache.carrier);
}
