#include "motor/crowd/crowd_step.h"

#include "motor/crowd/attach.h"
#include "motor/crowd/hold_back.h"
#include "motor/crowd/shove.h"
#include "motor/crowd/workers.h"
#include "motor/depenetration/escape.h"
#include "motor/move/separation.h"
#include "motor/platforms/carry.h"
#include "motor/platforms/wait.h"

#include <stdlib.h>

/* With fewer motors than this for each, waking another thread costs more than it saves. */
#define MOTORS_PER_THREAD 256
#define MOTORS_PER_TASK 64

/* One part of a tick, for the motors with indices from `first` up to `end`. */
typedef void Phase(const Tick *tick, MoveContext *context, size_t first, size_t end);

/* A large crowd does not stay in the processor's cache from tick to tick. */
static inline Motor *motor_in_turn(const Tick *tick, size_t index, size_t end) {
    const char *next = (const char *)tick->motors[index + 1 < end ? index + 1 : index];
#pragma GCC unroll 32
    for (size_t byte = 0; byte < offsetof(Motor, ray_distances); byte += CACHE_LINE)
        __builtin_prefetch(next + byte);
    return tick->motors[index];
}

static void prepare_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) tick_prepare(tick, context, motor_in_turn(tick, i, end));
}

static void carry_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) tick_carry(tick, context, motor_in_turn(tick, i, end));
}

static void freeze_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    (void)context;
    for (size_t i = first; i < end; i++)
        grid_enter(&tick->crowd->scratch->grid, tick->motors[i], (uint32_t)i, GRID_FROZEN);
}

static void move_motors(const Tick *tick, MoveContext *context, size_t first, size_t end) {
    for (size_t i = first; i < end;) {
        size_t stop = end;
        if (tick->grid)
            stop = separate_batch(context, tick->crowd->space, tick->grid, tick->motors, i, end,
                                  (float)tick->dt);
        for (; i < stop; i++) tick_move(tick, context, motor_in_turn(tick, i, end));
    }
}

/* A live grid is written to as it is read, so a step of only some motors has one thread. */
static int thread_count(const Tick *tick) {
    size_t useful = tick->count / MOTORS_PER_THREAD;
    int most = tick->crowd->threads;
    if (useful < 2 || most < 2 || !tick_is_whole(tick)) return 1;
    return useful < (size_t)most ? (int)useful : most;
}

typedef struct PhaseJob {
    const Tick *tick;
    Phase *phase;
} PhaseJob;

static void run_phase(void *context, int worker, size_t first, size_t end) {
    const PhaseJob *job = context;
    job->phase(job->tick, &job->tick->crowd->scratch->workers.items[worker].context, first, end);
}

static void for_each_motor(const Tick *tick, Phase *phase) {
    jobs_for_each(&tick->crowd->jobs, thread_count(tick), tick->count, MOTORS_PER_TASK, run_phase,
                  &(PhaseJob){tick, phase});
}

/* After the motors of a tick may have moved. */
static void update_grid(const Tick *tick) {
    if (tick_is_whole(tick))
        crowd_changed(tick->crowd);
    else
        for (size_t i = 0; i < tick->count; i++) grid_note_change(tick->motors[i]);
}

/* Has the grid show the motors as they now stand, until they have all moved. NULL if memory runs
 * out. */
static const Grid *freeze_grid(const Tick *tick) {
    Grid *grid = &tick->crowd->scratch->grid;
    if (tick_is_whole(tick)) {
        if (!grid_begin(grid, tick->motors, tick->count)) return NULL;
        for_each_motor(tick, freeze_motors);
        grid_finish(grid, GRID_FROZEN);
        return grid;
    }
    update_grid(tick);
    if (!crowd_live_grid(tick->crowd)) return NULL;
    for (size_t i = 0; i < tick->count; i++)
        grid->proxies.items[tick->motors[i]->cache.slot].frozen = true;
    return grid;
}

static int compare_riders(const void *left, const void *right) {
    const Rider *a = left, *b = right;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return a->motor->id < b->motor->id ? -1 : 1;
}

/* Lists an attached motor, or detaches it if its mount has gone. */
static bool note_rider(Crowd *crowd, Motor *motor) {
    Rider rider = {motor, 0};
    const Motor *mount = motor;
    while ((mount = crowd_find(crowd, mount->attached_character)) &&
           rider.depth < crowd->motors.count)
        rider.depth++;
    if (rider.depth > 0) return array_push(&crowd->scratch->riders, rider);
    motor_attach(crowd, motor, 0, 0, false);
    return true;
}

/* Learns which of the rarer phases this tick needs. */
static bool choose_phases(Tick *tick, bool *any_collide) {
    CrowdScratch *scratch = tick->crowd->scratch;
    size_t colliding = 0;
    scratch->riders.count = 0;
    tick->prepared = tick->has_moving_bodies;
    for (size_t i = 0; i < tick->count; i++) {
        Motor *motor = tick->motors[i];
        colliding += motor_collides_with_characters(motor);
        if (motor->blocks_body) motor->crushed = motor->blocks_body = false;
        tick->prepared |= !motor_is_clear(motor, tick->revision) || !motor->params.use_collision;
        if (motor->attached_character && !note_rider(tick->crowd, motor)) return false;
    }
    *any_collide = colliding > (tick_is_whole(tick) ? 1 : 0);
    if (scratch->riders.count > 1)
        qsort(scratch->riders.items, scratch->riders.count, sizeof(Rider), compare_riders);
    return true;
}

/* With `placed_only`, takes along just the riders of mounts that were teleported. */
static void carry_riders(const Tick *tick, bool placed_only) {
    const Crowd *crowd = tick->crowd;
    MoveContext *context = crowd_first_context(crowd);
    for (size_t i = 0; i < crowd->scratch->riders.count; i++) {
        Motor *motor = crowd->scratch->riders.items[i].motor;
        const Motor *mount = crowd_find(crowd, motor->attached_character);
        if (placed_only && !mount->placed) continue;
        context_begin(context, crowd->space, motor);
        carry_with_mount(context, mount, tick->dt, false);
        motor->cache.stood = false;
        motor_keep_in_world(motor);
    }
}

/* Takes riders along with what bodies have done to their mounts. */
static void carry_riders_among_bodies(const Tick *tick) {
    const Crowd *crowd = tick->crowd;
    MoveContext *context = crowd_first_context(crowd);
    for (size_t i = 0; i < crowd->scratch->riders.count; i++) {
        Motor *motor = crowd->scratch->riders.items[i].motor;
        const Motor *mount = crowd_find(crowd, motor->attached_character);
        context_begin(context, crowd->space, motor);
        wait_save_motor(context);
        if (tick_includes(tick, mount))
            motor->cache.carrier = mount->cache.carrier, motor->cache.pusher = mount->cache.pusher;
        carry_with_mount(context, mount, tick->dt, true);
        wait_for_rider(context);
    }
}

/* Once bodies have carried and pushed everyone: passes the pushes on. If that leaves someone no
 * room, it holds back the bodies that are to blame, and starts again. */
static bool resolve_pushes(const Tick *tick, bool any_collide) {
    for (;;) {
        carry_riders_among_bodies(tick);
        update_grid(tick);
        if (any_collide && !pass_on_shoves(tick)) return false;
        if (!hold_back_bodies(tick->crowd)) return true;
        for_each_motor(tick, carry_motors);
    }
}

static bool ran_out_of_memory(CrowdScratch *scratch) {
    bool any = false;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        any |= scratch->workers.items[i].context.out_of_memory;
        scratch->workers.items[i].context.out_of_memory = false;
    }
    return any;
}

/* False if memory runs out. */
static bool run_phases(Tick *tick) {
    bool any_collide;
    if (!choose_phases(tick, &any_collide)) return false;
    carry_riders(tick, true);
    if (tick->prepared) for_each_motor(tick, prepare_motors);
    if (tick->has_moving_bodies && !resolve_pushes(tick, any_collide)) return false;
    if (any_collide && !(tick->grid = freeze_grid(tick))) return false;
    for_each_motor(tick, move_motors);
    carry_riders(tick, false);
    return true;
}

GaitStatus crowd_step_only(Crowd *crowd, Motor *const *motors, size_t count, double dt) {
    if (dt <= 0 || count == 0) return GAIT_OK;
    Tick tick = {crowd,
                 motors,
                 count,
                 dt,
                 space_revision(crowd->space),
                 .has_moving_bodies = space_has_moving_bodies(crowd->space)};
    if (!crowd_hire_workers(crowd, (size_t)thread_count(&tick))) return GAIT_NO_MEMORY;
    bool finished = run_phases(&tick);
    hold_back_end_tick(crowd);
    update_grid(&tick);
    return ran_out_of_memory(crowd->scratch) || !finished ? GAIT_NO_MEMORY : GAIT_OK;
}

GaitStatus crowd_step(Crowd *crowd, double dt) {
    return crowd_step_only(crowd, crowd->motors.items, crowd->motors.count, dt);
}
