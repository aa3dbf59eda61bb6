#include "motor/crowd/workers.h"

#include "motor/platforms/crush.h"

bool crowd_hire_workers(Crowd *crowd, size_t count) {
    if (!crowd->scratch) crowd->scratch = memory_calloc(1, sizeof *crowd->scratch);
    CrowdScratch *scratch = crowd->scratch;
    if (!scratch || !array_reserve(&scratch->workers, count)) return false;
    for (; scratch->workers.count < count; scratch->workers.count++) {
        Mover *mover = &scratch->workers.items[scratch->workers.count].mover;
        if (mover_init(mover)) continue;
        mover_free(mover);
        return false;
    }
    return true;
}

const Grid *crowd_live_grid(Crowd *crowd) {
    Grid *grid = &crowd->scratch->grid;
    if (grid->state == GRID_LIVE) return grid;
    if (!grid_begin(grid, crowd->motors.items, crowd->motors.count)) return NULL;
    for (uint32_t i = 0; i < crowd->motors.count; i++)
        grid_enter(grid, crowd->motors.items[i], i, GRID_LIVE);
    grid_finish(grid, GRID_LIVE);
    return grid;
}

Mover *crowd_begin_alone(Crowd *crowd, Motor *motor, float rewind) {
    if (!crowd_hire_workers(crowd, 1)) return NULL;
    Mover *mover = &crowd->scratch->workers.items[0].mover;
    mover_begin(mover, crowd->space, motor);
    mover->query.rewind = rewind;
    if (motor_penetrated(motor)) crush_survey(mover);
    if (crowd->motors.count > 1 && motor_collides_with_characters(motor)) {
        mover->live = crowd_live_grid(crowd);
        if (!mover->live) return NULL;
    }
    return mover;
}
