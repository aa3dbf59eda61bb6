#include "motor/crowd/hold_back.h"

#include "motor/crowd/scratch.h"
#include "motor/platforms/wait.h"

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

bool hold_back_bodies(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    if (!space_any_may_wait(crowd->space)) return false;
    collect_blockages(scratch);
    if (scratch->held.count == 0) return false;
    /* The first worker's come first, as they include riders and shoves, which were last. */
    for (size_t i = 0; i < scratch->workers.count; i++)
        wait_restore(&scratch->workers.items[i].mover);
    space_hold_back(crowd->space, scratch->held.items, scratch->held.count);
    return true;
}

void hold_back_end_tick(Crowd *crowd) {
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
