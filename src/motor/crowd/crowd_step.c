#include "motor/crowd/crowd_step.h"

#include "motor/crowd/body_push.h"
#include "motor/crowd/hold_back.h"
#include "motor/crowd/parallel.h"
#include "motor/crowd/riders.h"
#include "motor/crowd/workers.h"
#include "motor/depenetration/escape.h"
#include "motor/dynamic/dynamic.h"
#include "motor/move/character_planes.h"

/* Each function here that gives a bool gives false if memory runs out. */

/* One pass over the motors, which lists those that the rarer phases are for. */
static bool classify_motors(Tick *tick) {
    CrowdScratch *scratch = tick->crowd->scratch;
    size_t colliding = 0;
    scratch->riders.count = scratch->piles.candidates.count = 0;
    give_way_clear(&scratch->give_way);
    tick->prepared = tick->has_moving_bodies;
    for (size_t i = 0; i < tick->count; i++) {
        Motor *motor = tick->motors[i];
        if (motor->blocks_body) motor->crushed = motor->blocks_body = false;
        motor->gives_way = false;
        tick->prepared |= !motor_is_clear(motor, tick->revision) || !motor->params.use_collision;
        if (motor->attached_character && !riders_note(tick->crowd, motor)) return false;
        if (!motor_collides_with_characters(motor)) {
            motor->overlap = OVERLAP_POSSIBLE;
            continue;
        }
        colliding++;
        if (!piles_note(&scratch->piles, motor) ||
            !give_way_note(&scratch->give_way, motor, (float)tick->dt))
            return false;
    }
    /* A step of only some motors does not count the others, and takes it that they collide. */
    tick->characters_collide = colliding > (tick_is_whole(tick) ? 1 : 0);
    riders_sort(tick->crowd);
    return true;
}

/* After the motors of a tick may have moved. */
static void update_grid(const Tick *tick) {
    if (tick_is_whole(tick))
        crowd_changed(tick->crowd);
    else
        for (size_t i = 0; i < tick->count; i++) grid_note_change(tick->motors[i]);
}

static void prepare_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) tick_prepare(tick, context, motor_at(tick, i, end));
}

static void carry_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) tick_carry(tick, context, motor_at(tick, i, end));
}

/* Once bodies have carried and pushed everyone: passes the pushes on. If that leaves someone no
 * room, it holds back the bodies that are to blame, and starts again. */
static bool resolve_body_pushes(const Tick *tick) {
    for (;;) {
        riders_follow_bodies(tick);
        update_grid(tick);
        if (tick->characters_collide && !propagate_body_pushes(tick)) return false;
        if (!hold_back_bodies(tick->crowd)) return true;
        parallel_for_motors(tick, carry_motors);
    }
}

static void freeze_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    (void)context;
    for (size_t i = first; i < end; i++)
        grid_set_proxy(&tick->crowd->scratch->grid, tick->motors[i], (uint32_t)i, GRID_FROZEN);
}

/* Has the grid show the motors as they now stand, until they have all moved. */
static bool freeze_grid(Tick *tick) {
    Grid *grid = &tick->crowd->scratch->grid;
    tick->grid = grid;
    if (tick_is_whole(tick)) {
        if (!grid_begin(grid, tick->motors, tick->count)) return false;
        parallel_for_motors(tick, freeze_motors);
        grid_finish(grid, GRID_FROZEN);
        return true;
    }
    update_grid(tick);
    if (!crowd_live_grid(tick->crowd)) return false;
    for (size_t i = 0; i < tick->count; i++)
        grid->proxies.items[tick->motors[i]->cache.slot].frozen = true;
    return true;
}

static bool push_and_yield(const Tick *tick) {
    Crowd *crowd = tick->crowd;
    ContactScene scene = {crowd->space, tick->grid, tick->count, tick->dt,
                          crowd_first_context(crowd)};
    return give_way_run(&crowd->scratch->give_way, scene);
}

static void move_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end;) {
        size_t batch_end = end;
        if (tick->grid)
            batch_end = character_planes_prepare(context, tick->crowd->space, tick->grid,
                                                 tick->motors, i, end, (float)tick->dt);
        for (; i < batch_end; i++) tick_move(tick, context, motor_at(tick, i, end));
    }
}

static bool run_phases(Tick *tick) {
    Crowd *crowd = tick->crowd;
    CrowdScratch *scratch = crowd->scratch;
    bool any_dynamic = space_has_dynamic_bodies(crowd->space);
    if (!classify_motors(tick)) return false;
    riders_follow_teleports(tick);
    if (!piles_find(&scratch->piles)) return false;
    if (any_dynamic)
        dynamic_before_carry(&scratch->exchange, crowd->space, tick->motors, tick->count,
                             (float)tick->dt, crowd->gravity);
    if (tick->prepared) parallel_for_motors(tick, prepare_motors);
    if (tick->has_moving_bodies && !resolve_body_pushes(tick)) return false;
    if (tick->characters_collide && !(freeze_grid(tick) && push_and_yield(tick))) return false;
    parallel_for_motors(tick, move_motors);
    riders_follow_moves(tick);
    return !any_dynamic || dynamic_after_move(&scratch->exchange, crowd_first_context(crowd),
                                              scratch->waits.items, scratch->waits.count);
}

GaitStatus crowd_step_only(Crowd *crowd, Motor *const *motors, size_t count, double dt) {
    if (dt <= 0 || count == 0) return GAIT_OK;
    Tick tick = {crowd,
                 motors,
                 count,
                 dt,
                 space_revision(crowd->space),
                 .has_moving_bodies = space_has_moving_bodies(crowd->space)};
    if (!crowd_reserve_workers(crowd, (size_t)parallel_thread_count(&tick))) return GAIT_NO_MEMORY;
    bool finished = run_phases(&tick);
    hold_back_end_tick(crowd);
    update_grid(&tick);
    return crowd_take_memory_failure(crowd) || !finished ? GAIT_NO_MEMORY : GAIT_OK;
}

GaitStatus crowd_step(Crowd *crowd, double dt) {
    if (crowd->scratch) crowd->scratch->exchange.impulses.count = 0;
    GaitStatus status = crowd_step_only(crowd, crowd->motors.items, crowd->motors.count, dt);
    if (crowd->scratch) dynamic_take_impulses(&crowd->scratch->exchange, &crowd->impulses);
    return status;
}
