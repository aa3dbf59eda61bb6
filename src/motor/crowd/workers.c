#include "motor/crowd/workers.h"

#include "motor/depenetration/penetration.h"

bool crowd_reserve_workers(Crowd *crowd, size_t count) {
    if (!crowd->scratch) crowd->scratch = memory_calloc(1, sizeof *crowd->scratch);
    CrowdScratch *scratch = crowd->scratch;
    if (!scratch || !array_reserve(&scratch->workers, count)) return false;
    for (; scratch->workers.count < count; scratch->workers.count++) {
        MoveContext *context = &scratch->workers.items[scratch->workers.count].context;
        if (context_init(context)) continue;
        context_free(context);
        return false;
    }
    return true;
}

const Grid *crowd_live_grid(Crowd *crowd) {
    Grid *grid = &crowd->scratch->grid;
    if (grid->state == GRID_LIVE) return grid;
    if (!grid_begin(grid, crowd->motors.items, crowd->motors.count)) return NULL;
    for (uint32_t i = 0; i < crowd->motors.count; i++)
        grid_set_proxy(grid, crowd->motors.items[i], i, GRID_LIVE);
    grid_finish(grid, GRID_LIVE);
    return grid;
}

MoveContext *crowd_begin_alone(Crowd *crowd, Motor *motor, float rewind) {
    if (!crowd_reserve_workers(crowd, 1)) return NULL;
    MoveContext *context = &crowd->scratch->workers.items[0].context;
    context_begin(context, crowd->space, motor);
    context->query.rewind = rewind;
    if (motor_penetrated(motor)) penetration_classify(context);
    if (crowd->motors.count > 1 && motor_collides_with_characters(motor)) {
        context->live_grid = crowd_live_grid(crowd);
        if (!context->live_grid) return NULL;
    }
    return context;
}

bool crowd_take_memory_failure(const Crowd *crowd) {
    bool any = false;
    for (size_t i = 0; i < crowd->scratch->workers.count; i++) {
        any |= crowd->scratch->workers.items[i].context.out_of_memory;
        crowd->scratch->workers.items[i].context.out_of_memory = false;
    }
    return any;
}
