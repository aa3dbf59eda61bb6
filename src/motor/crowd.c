#include "motor/crowd.h"

#include "motor/crush.h"
#include "motor/scratch.h"

#include <string.h>

void crowd_changed(Crowd *crowd) {
    if (crowd->scratch) crowd->scratch->grid.state = GRID_STALE;
}

bool crowd_add(Crowd *crowd, Motor *motor) {
    if (!array_push(&crowd->motors, motor)) return false;
    if (crowd->scratch) grid_note_arrival(&crowd->scratch->grid, motor);
    return true;
}

void crowd_forget(const Motor *motor) { grid_note_removal(motor); }

void crowd_replace(Motor *live, const Motor *restored) {
    MotorCache cache = {.grid = live->cache.grid, .slot = live->cache.slot};
    /* `nearby` notices for itself whether it still holds. */
    memcpy(live, restored, offsetof(Motor, nearby));
    memcpy(live->sight, restored->sight, sizeof live->sight);
    live->cache = cache;
    grid_note_change(live);
}

void crowd_free(Crowd *crowd) {
    jobs_free(&crowd->jobs);
    CrowdScratch *scratch = crowd->scratch;
    if (!scratch) return;
    for (size_t i = 0; i < scratch->workers.count; i++)
        mover_free(&scratch->workers.items[i].mover);
    memory_free(scratch->workers.items);
    memory_free(scratch->riders.items);
    memory_free(scratch->shoves.items);
    memory_free(scratch->finds.items);
    memory_free(scratch->held.items);
    memory_free(scratch->blockers.items);
    grid_free(&scratch->grid);
    memory_free(scratch);
    crowd->scratch = NULL;
}

size_t motors_index(Motor *const *motors, size_t count, CharacterId id) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (motors[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t crowd_index(const Crowd *crowd, CharacterId id) {
    return motors_index(crowd->motors.items, crowd->motors.count, id);
}

Motor *crowd_find(const Crowd *crowd, CharacterId id) {
    size_t index = id ? crowd_index(crowd, id) : SIZE_MAX;
    return index < crowd->motors.count && crowd->motors.items[index]->id == id
               ? crowd->motors.items[index]
               : NULL;
}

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

void crowd_visit(Crowd *crowd, Point origin, Extent extent, vec3s move, Visit *visit,
                 void *context) {
    const Grid *grid =
        crowd->motors.count && crowd_hire_workers(crowd, 1) ? crowd_live_grid(crowd) : NULL;
    if (!grid) return;
    Finds *finds = &crowd->scratch->finds;
    Extent swept = extent_merge(extent, extent_moved(extent, quad_of(move)));
    grid_find(grid, &(GridSearch){swept, &origin, NOT_FILED}, 1, finds);
    Quad inverse = quad_inverse(quad_of(move));
    for (size_t i = 0; i < finds->count; i++) {
        /* Most of those in the box round a long move are far from the move itself. */
        const Occupant *filed = grid_filed(grid, finds->items[i]);
        Quad offset = quad_of(point_offset(origin, filed->position));
        if (extent_passes(extent, inverse, extent_moved(filed->extent, offset)))
            visit(grid_occupant(grid, finds->items[i]), context);
    }
}

Mover *crowd_begin_alone(Crowd *crowd, Motor *motor, float rewind) {
    if (!crowd_hire_workers(crowd, 1)) return NULL;
    Mover *mover = &crowd->scratch->workers.items[0].mover;
    mover_begin(mover, crowd, motor);
    mover->query.rewind = rewind;
    if (motor_penetrated(motor)) crush_survey(mover);
    if (crowd->motors.count > 1 && motor_collides_with_characters(motor)) {
        mover->live = crowd_live_grid(crowd);
        if (!mover->live) return NULL;
    }
    return mover;
}
