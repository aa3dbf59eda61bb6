#include "motor/crowd/crowd.h"

#include "motor/crowd/scratch.h"
#include "motor/dynamic/dynamic.h"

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
    memcpy(live->ray_distances, restored->ray_distances, sizeof live->ray_distances);
    live->cache = cache;
    grid_note_change(live);
}

void crowd_free(Crowd *crowd) {
    jobs_free(&crowd->jobs);
    memory_free(crowd->impulses.items);
    crowd->impulses = (BodyImpulses){0};
    CrowdScratch *scratch = crowd->scratch;
    if (!scratch) return;
    for (size_t i = 0; i < scratch->workers.count; i++)
        context_free(&scratch->workers.items[i].context);
    memory_free(scratch->workers.items);
    memory_free(scratch->riders.items);
    memory_free(scratch->pushed.items);
    memory_free(scratch->hits.items);
    memory_free(scratch->held.items);
    memory_free(scratch->waits.items);
    dynamic_free(&scratch->exchange);
    piles_free(&scratch->piles);
    give_way_free(&scratch->give_way);
    grid_free(&scratch->grid);
    memory_free(scratch);
    crowd->scratch = NULL;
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
