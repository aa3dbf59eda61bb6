#include "motor/crowd.h"

#include "motor/carry.h"
#include "motor/fences.h"
#include "motor/room.h"
#include "motor/shove.h"
#include "motor/tick.h"

#include <omp.h>
#include <stdlib.h>

/* With fewer motors than this for each, waking another thread costs more than it saves. */
#define MOTORS_PER_THREAD 256
#define MOTORS_PER_TASK 64

/* Padded, so that no two threads write to one cache line. */
typedef struct Worker {
    Mover mover;
    char padding[2 * CACHE_LINE];
} Worker;

typedef struct Rider {
    Motor *motor;
    size_t depth; /* how many mounts are under it */
} Rider;

struct CrowdScratch {
    ARRAY(Worker) workers;
    ARRAY(Rider) riders;
    Shoves shoves;
    Grid grid;
    Finds finds;
};

void crowd_changed(Crowd *crowd) {
    if (crowd->scratch) crowd->scratch->grid.state = GRID_STALE;
}

bool crowd_add(Crowd *crowd, Motor *motor) {
    if (!array_push(&crowd->motors, motor)) return false;
    if (crowd->scratch) grid_note_arrival(&crowd->scratch->grid, motor);
    return true;
}

void crowd_forget(const Motor *motor) { grid_note_removal(motor); }

void crowd_free(Crowd *crowd) {
    CrowdScratch *scratch = crowd->scratch;
    if (!scratch) return;
    for (size_t i = 0; i < scratch->workers.count; i++)
        mover_free(&scratch->workers.items[i].mover);
    free(scratch->workers.items);
    free(scratch->riders.items);
    free(scratch->shoves.items);
    free(scratch->finds.items);
    grid_free(&scratch->grid);
    free(scratch);
    crowd->scratch = NULL;
}

size_t crowd_index(const Crowd *crowd, CharacterId id) {
    size_t low = 0, high = crowd->motors.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (crowd->motors.items[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Motor *crowd_find(const Crowd *crowd, CharacterId id) {
    size_t index = id ? crowd_index(crowd, id) : SIZE_MAX;
    return index < crowd->motors.count && crowd->motors.items[index]->id == id
               ? crowd->motors.items[index]
               : NULL;
}

static bool hire_workers(Crowd *crowd, size_t count) {
    if (!crowd->scratch) crowd->scratch = calloc(1, sizeof *crowd->scratch);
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

/* The grid of all characters as they stand now. NULL if memory runs out. */
static const Grid *live_grid(Crowd *crowd) {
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
    const Grid *grid = crowd->motors.count && hire_workers(crowd, 1) ? live_grid(crowd) : NULL;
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

Mover *crowd_begin_change(Crowd *crowd, Motor *motor) {
    if (!hire_workers(crowd, 1)) return NULL;
    Mover *mover = &crowd->scratch->workers.items[0].mover;
    mover_begin(mover, crowd, motor);
    /* The character has yet to be carried through any move that a body has made. */
    mover->query.rewind = 1;
    if (crowd->motors.count > 1 && motor_collides_with_characters(motor)) {
        mover->live = live_grid(crowd);
        if (!mover->live) return NULL;
    }
    return mover;
}

/* One part of a tick, for the motors with indices from `first` up to `end`. */
typedef void Phase(const Tick *tick, Mover *mover, size_t first, size_t end);

/* A large crowd does not stay in the processor's cache from tick to tick. */
static inline Motor *motor_in_turn(const Tick *tick, size_t index, size_t end) {
    Motor *const *motors = tick->crowd->motors.items;
    const char *next = (const char *)motors[index + 1 < end ? index + 1 : index];
#pragma GCC unroll 32
    for (size_t byte = 0; byte < sizeof(Motor); byte += CACHE_LINE) __builtin_prefetch(next + byte);
    return motors[index];
}

static void prepare_motors(const Tick *tick, Mover *mover, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) tick_prepare(tick, mover, motor_in_turn(tick, i, end));
}

static void freeze_motors(const Tick *tick, Mover *mover, size_t first, size_t end) {
    (void)mover;
    const Crowd *crowd = tick->crowd;
    for (size_t i = first; i < end; i++)
        grid_enter(&crowd->scratch->grid, crowd->motors.items[i], (uint32_t)i, GRID_FROZEN);
}

static void move_motors(const Tick *tick, Mover *mover, size_t first, size_t end) {
    for (size_t i = first; i < end;) {
        size_t stop = tick->grid ? fences_look_ahead(mover, tick, i, end) : end;
        for (; i < stop; i++) tick_move(tick, mover, motor_in_turn(tick, i, end));
    }
}

static void for_each_motor(const Tick *tick, int threads, Phase *phase) {
    Worker *workers = tick->crowd->scratch->workers.items;
    size_t count = tick->crowd->motors.count;
    if (threads == 1) {
        phase(tick, &workers->mover, 0, count);
        return;
    }
#ifdef KMP_VERSION_MAJOR
    /* In milliseconds. By default LLVM's idle threads would spin all the way to the next frame. */
    kmp_set_blocktime(1);
#endif
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (size_t first = 0; first < count; first += MOTORS_PER_TASK) {
        size_t end = first + MOTORS_PER_TASK < count ? first + MOTORS_PER_TASK : count;
        phase(tick, &workers[omp_get_thread_num()].mover, first, end);
    }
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
static bool choose_phases(Crowd *crowd, Tick *tick, size_t *colliding) {
    CrowdScratch *scratch = crowd->scratch;
    scratch->riders.count = 0;
    tick->prepared = tick->has_movers;
    for (size_t i = 0; i < crowd->motors.count; i++) {
        Motor *motor = crowd->motors.items[i];
        *colliding += motor_collides_with_characters(motor);
        tick->prepared |= !motor_is_clear(motor, tick->revision) || !motor->params.use_collision;
        if (motor->attached_character && !note_rider(crowd, motor)) return false;
    }
    if (scratch->riders.count > 1)
        qsort(scratch->riders.items, scratch->riders.count, sizeof(Rider), compare_riders);
    return true;
}

/* With `placed_only`, takes along just the riders of mounts that were teleported. */
static void carry_riders(Crowd *crowd, double dt, bool placed_only) {
    CrowdScratch *scratch = crowd->scratch;
    Mover *mover = &scratch->workers.items[0].mover;
    for (size_t i = 0; i < scratch->riders.count; i++) {
        Motor *motor = scratch->riders.items[i].motor;
        const Motor *mount = crowd_find(crowd, motor->attached_character);
        if (placed_only && !mount->placed) continue;
        mover_begin(mover, crowd, motor);
        carry_with_mount(mover, mount, dt);
        motor->cache.stood = false;
        motor_keep_in_world(motor);
    }
}

static bool ran_out_of_memory(CrowdScratch *scratch) {
    bool any = false;
    for (size_t i = 0; i < scratch->workers.count; i++) {
        any |= scratch->workers.items[i].mover.out_of_memory;
        scratch->workers.items[i].mover.out_of_memory = false;
    }
    return any;
}

static int thread_count(const Crowd *crowd) {
    size_t useful = crowd->motors.count / MOTORS_PER_THREAD;
    if (useful < 2 || crowd->threads < 2) return 1;
    return useful < (size_t)crowd->threads ? (int)useful : crowd->threads;
}

GaitStatus crowd_step(Crowd *crowd, double dt) {
    if (dt <= 0 || crowd->motors.count == 0) return GAIT_OK;
    int threads = thread_count(crowd);
    if (!hire_workers(crowd, (size_t)threads)) return GAIT_NO_MEMORY;
    Grid *grid = &crowd->scratch->grid;
    Tick tick = {crowd, dt, space_revision(crowd->space),
                 .has_movers = space_has_movers(crowd->space)};
    size_t colliding = 0;
    grid->state = GRID_STALE;
    if (!choose_phases(crowd, &tick, &colliding)) return GAIT_NO_MEMORY;
    carry_riders(crowd, dt, true);
    if (tick.prepared) for_each_motor(&tick, threads, prepare_motors);
    if (colliding > 1) {
        if (tick.has_movers && !pass_on_shoves(crowd, &crowd->scratch->shoves))
            return GAIT_NO_MEMORY;
        if (!grid_begin(grid, crowd->motors.items, crowd->motors.count)) return GAIT_NO_MEMORY;
        for_each_motor(&tick, threads, freeze_motors);
        grid_finish(grid, GRID_FROZEN);
        tick.grid = grid;
    }
    for_each_motor(&tick, threads, move_motors);
    grid->state = GRID_STALE;
    carry_riders(crowd, dt, false);
    return ran_out_of_memory(crowd->scratch) ? GAIT_NO_MEMORY : GAIT_OK;
}
