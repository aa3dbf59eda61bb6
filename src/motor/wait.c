#include "motor/wait.h"

#include "motor/scratch.h"

#include <string.h>

void wait_back_up(Mover *mover) {
    if (!space_any_may_wait(mover->crowd->space)) return;
    if (!array_reserve(&mover->backups, mover->backups.count + 1)) {
        mover->out_of_memory = true;
        return;
    }
    Backup *backup = &mover->backups.items[mover->backups.count++];
    backup->motor = mover->motor;
    memcpy(backup->state, mover->motor, sizeof backup->state);
}

static void restore(Mover *mover) {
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
    if (!space_may_wait(mover->crowd->space, body)) return;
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

/* Moves every thread's blockages into `held` and `blockers`. */
static void collect_blockages(CrowdScratch *scratch) {
    scratch->held.count = 0;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        Mover *mover = &scratch->workers.items[i].mover;
        for (; mover->blockages.count > 0; mover->blockages.count--) {
            Blockage blockage = mover->blockages.items[mover->blockages.count - 1];
            mover->out_of_memory |= !array_push(&scratch->held, blockage.body) ||
                                    !array_push(&scratch->blockers, blockage.motor);
        }
    }
}

bool wait_hold_back_bodies(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    if (!space_any_may_wait(crowd->space)) return false;
    collect_blockages(scratch);
    if (scratch->held.count == 0) return false;
    /* The first worker's come first, as they include riders and shoves, which were last. */
    for (size_t i = 0; i < scratch->workers.count; i++) restore(&scratch->workers.items[i].mover);
    space_hold_back(crowd->space, scratch->held.items, scratch->held.count);
    return true;
}

void wait_end_tick(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        Mover *mover = &scratch->workers.items[i].mover;
        mover->backups.count = mover->blockages.count = 0;
    }
    for (; scratch->blockers.count > 0; scratch->blockers.count--) {
        Motor *motor = scratch->blockers.items[scratch->blockers.count - 1];
        if (!motor->crushed) motor->crushed = motor->blocks_body = true;
    }
}
