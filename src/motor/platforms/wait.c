#include "motor/platforms/wait.h"

#include <string.h>

void wait_back_up(Mover *mover) {
    if (!space_any_may_wait(mover->space)) return;
    if (!array_reserve(&mover->backups, mover->backups.count + 1)) {
        mover->out_of_memory = true;
        return;
    }
    Backup *backup = &mover->backups.items[mover->backups.count++];
    backup->motor = mover->motor;
    memcpy(backup->state, mover->motor, sizeof backup->state);
}

void wait_restore(Mover *mover) {
    while (mover->backups.count > 0) {
        const Backup *backup = &mover->backups.items[--mover->backups.count];
        MotorCache *cache = &backup->motor->cache;
        /* The grid may have been built again meanwhile. */
        Grid *grid = cache->grid;
        uint32_t slot = cache->slot;
        memcpy(backup->motor, backup->state, sizeof backup->state);
        cache->grid = grid, cache->slot = slot;
    }
}

void wait_blame(Mover *mover, Motor *motor, BodyId body) {
    if (!space_may_wait(mover->space, body)) return;
    mover->out_of_memory |= !array_push(&mover->blockages, (Blockage){motor, body});
}

void wait_note_pusher(const Space *space, Motor *motor, BodyId body) {
    if (body && (!motor->cache.pusher || space_may_wait(space, body))) motor->cache.pusher = body;
}

void wait_for_rider(Mover *mover) {
    Motor *rider = mover->motor;
    if (!rider->cache.pushed_down) return;
    wait_blame(mover, rider, rider->cache.pusher);
    wait_blame(mover, rider, rider->cache.carrier);
}
