#include "motor/crowd/hold_back.h"

#include "motor/crowd/scratch.h"
#include "motor/platforms/wait.h"

/* Moves every thread's wait_requests into `held` and `waits`. */
static void collect_wait_requests(CrowdScratch *scratch) {
    scratch->held.count = 0;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        MoveContext *context = &scratch->workers.items[i].context;
        for (; context->wait_requests.count > 0; context->wait_requests.count--) {
            WaitRequest request = context->wait_requests.items[context->wait_requests.count - 1];
            context->out_of_memory |=
                !array_push(&scratch->held, request.body) || !array_push(&scratch->waits, request);
        }
    }
}

bool hold_back_bodies(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    if (!space_any_may_wait(crowd->space)) return false;
    collect_wait_requests(scratch);
    if (scratch->held.count == 0) return false;
    /* A motor may have been saved by its own worker and again, later, by the first. So the first
     * worker restores first, and the earlier state wins. */
    for (size_t i = 0; i < scratch->workers.count; i++)
        wait_restore_motors(&scratch->workers.items[i].context);
    space_hold_back(crowd->space, scratch->held.items, scratch->held.count);
    return true;
}

void hold_back_end_tick(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        MoveContext *context = &scratch->workers.items[i].context;
        context->backups.count = context->wait_requests.count = 0;
    }
    for (; scratch->waits.count > 0; scratch->waits.count--) {
        WaitRequest wait = scratch->waits.items[scratch->waits.count - 1];
        if (!wait.motor->crushed && !is_light_for(wait.motor, space_find(crowd->space, wait.body)))
            wait.motor->crushed = wait.motor->blocks_body = true;
    }
}
