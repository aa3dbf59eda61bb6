#include "motor/move/fences.h"

#include "math/exact.h"

#include <stdlib.h>

/* A motor is expected to go no further in a tick than this many times what its speed suggests, and
 * this many metres more. One that does is fenced again. */
#define EXPECTED_SHARE 1.1f
#define EXPECTED_EXTRA 0.005f

/* A level direction that depends only on the pair, and is opposite for its two members. */
static vec3s arbitrary_parting(const Motor *motor, CharacterId other) {
    SinCos heading = sincos_degrees((motor->id * 137.5) + (other * 137.5));
    vec3s direction = rotate(motor->frame, vec3_of((float)heading.cos, 0, (float)heading.sin));
    return motor->id < other ? direction : glms_vec3_negate(direction);
}

/* Lists the seekers' pairs, and makes room for a fence for each. Gives for how many seekers. */
static size_t list_pairs(Mover *mover, Fencing *fencing, const Grid *grid, size_t count) {
    Neighbours *neighbours = &fencing->neighbours;
    size_t listed = neighbours_list(neighbours, mover->space, grid, count);
    /* One more, so that `items` is never NULL. */
    if (listed && array_reserve(&fencing->fences, neighbours->pairs.count + 1)) return listed;
    mover->out_of_memory = true;
    neighbours->pairs.count = 0;
    return count;
}

/* A fence that the shape may come `room` nearer to. */
static inline void set_fence(Fence *fence, const Occupant *self, const CapsulePair *pair,
                             float room) {
    fence->normal = pair->apart.normal;
    fence->offset = room - pair->apart.axis;
    fence->point = pair->apart.point;
    fence->capsule = (int)(pair->first - self->capsules);
    fence->character = pair->second_label;
}

/* Adds a motor's half of undoing an overlap to its parting, and gives the room that it has. */
static float part(const Motor *motor, const CapsulePair *pair, Allowance *allowance) {
    vec3s away = vec3_flatten(pair->apart.normal, allowance->up);
    away = glms_vec3_norm2(away) > 1e-6f ? glms_vec3_normalize(away)
                                         : arbitrary_parting(motor, pair->second_label);
    allowance->parting = vec3_add_scaled(allowance->parting, away, (SKIN - pair->apart.gap) / 2);
    /* There is no side to keep to while the axes nearly meet. */
    if (pair->apart.gap <= -motor->derived.min_radius) return INFINITY;
    /* What the solver lets pass adds up in a jammed pair, so a slight overlap takes it back. */
    return pair->apart.gap > -2 * OVERLAP_TOLERANCE ? -SOLVER_TOLERANCE : 0;
}

static inline void allow(Fencing *fencing, size_t index, const Grid *grid, uint32_t slot,
                         Allowance allowance) {
    fencing->allowances[index] = allowance;
    /* Each of a pair may make its move, so they matter from twice as far apart. */
    Quad range = quad_of(glms_vec3_abs(allowance.up)) * (2 * allowance.climb) +
                 (2 * allowance.travel + SKIN);
    neighbours_seek(&fencing->neighbours, index, (Seeker){.self = &grid->occupants.items[slot]},
                    grid->filings.items[slot].rank, range);
}

static int compare_pairs(const void *left, const void *right) {
    const CapsulePair *a = left, *b = right;
    if (a->first_label != b->first_label) return a->first_label < b->first_label ? -1 : 1;
    if (a->second_label != b->second_label) return a->second_label < b->second_label ? -1 : 1;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

/* Puts up the fences for the first `count` allowances, or fewer. Gives for how many. */
static size_t fence_in(Mover *mover, Fencing *fencing, const Grid *grid, size_t count) {
    count = list_pairs(mover, fencing, grid, count);
    const Neighbours *neighbours = &fencing->neighbours;
    /* The order of a live grid's ranks depends on when it was built, and no result may. */
    if (grid->state == GRID_LIVE && neighbours->pairs.count > 1)
        qsort(neighbours->pairs.items, neighbours->pairs.count, sizeof(CapsulePair), compare_pairs);
    const CapsulePair *pairs = neighbours->pairs.items;
    Fence *fence = fencing->fences.items;
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &pairs[i];
        const Occupant *self = neighbours->seekers[pair->first_label].self;
        Allowance *allowance = &fencing->allowances[pair->first_label];
        float gap = pair->apart.gap, rise = fabsf(glms_vec3_dot(pair->apart.normal, allowance->up));
        float room = gap < -OVERLAP_TOLERANCE ? part(self->motor, pair, allowance)
                                              : glm_max(gap - SKIN, 0) / 2;
        /* One that is out of reach is written and then overwritten, which spares a branch. */
        bool within_reach = room <= allowance->travel + rise * allowance->climb;
        set_fence(fence, self, pair, room);
        fence += within_reach;
        allowance->fence_count += within_reach;
    }
    uint32_t total = 0;
    for (Allowance *each = fencing->allowances; each < fencing->allowances + count; each++)
        each->first_fence = total, total += each->fence_count;
    return count;
}

static Allowance expected_of(const Motor *motor, float dt) {
    const MotorIntent *intent = &motor->intent;
    const MotorParams *params = &motor->params;
    float asked = (intent->x * intent->x + intent->y * intent->y) * params->speed * params->speed;
    float speed = glm_min(sqrtf(glm_max(glms_vec3_norm2(motor->velocity), asked)), MOTOR_MAX_SPEED);
    return (Allowance){glms_vec3_negate(motor->gravity_direction),
                       .travel = EXPECTED_SHARE * speed * dt + EXPECTED_EXTRA,
                       .climb = glm_max(params->step_height, params->snap_distance)};
}

size_t fences_look_ahead(Mover *mover, const Space *space, const Grid *grid, Motor *const *motors,
                         size_t first, size_t end, float dt) {
    size_t count = 0, index = first;
    mover->space = space;
    for (; index < end && count < GRID_MAX_SEARCHES; index++) {
        Motor *motor = motors[index];
        if (!motor_collides_with_characters(motor)) continue;
        motor->cache.seeker = (uint8_t)count;
        allow(&mover->ahead, count++, grid, motor->cache.slot, expected_of(motor, dt));
    }
    size_t fenced = count ? fence_in(mover, &mover->ahead, grid, count) : 0;
    if (fenced == count) return index;
    return motors_index(motors, end, mover->ahead.neighbours.seekers[fenced].self->id);
}

vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb) {
    const MotorCache *cache = &mover->motor->cache;
    Fencing *fencing = &mover->ahead;
    const Allowance *allowance = &fencing->allowances[cache->seeker];
    if (travel > allowance->travel || climb > allowance->climb) {
        fencing = &mover->around;
        allow(fencing, 0, grid, cache->slot,
              (Allowance){allowance->up, .travel = travel, .climb = climb});
        fence_in(mover, fencing, grid, 1);
        allowance = fencing->allowances;
    }
    mover->fences =
        (Fences){fencing->fences.items + allowance->first_fence, allowance->fence_count};
    return allowance->parting;
}

static int compare_fences(const void *left, const void *right) {
    const Fence *a = left, *b = right;
    if (a->character != b->character) return a->character < b->character ? -1 : 1;
    if (a->capsule != b->capsule) return a->capsule - b->capsule;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Axes that cross have no side, but the overlap must not go unseen. */
static CapsulePair with_a_side(const Motor *motor, CapsulePair pair) {
    if (glms_vec3_norm2(pair.apart.normal) > 0) return pair;
    vec3s normal = pair.apart.normal = arbitrary_parting(motor, pair.second_label);
    pair.apart.axis =
        glm_min(glms_vec3_dot(normal, pair.first->a), glms_vec3_dot(normal, pair.first->b));
    return pair;
}

void fences_around(Mover *mover, vec3s at, float reach) {
    Occupant self;
    occupant_set(&self, mover->motor);
    at = mover_world(mover, at);
    Neighbours *neighbours = &mover->around.neighbours;
    neighbours_seek(neighbours, 0, (Seeker){&self, quad_of(at)}, NOT_FILED,
                    quad_fill(reach + SKIN));
    list_pairs(mover, &mover->around, mover->live, 1);
    mover->fences = (Fences){mover->around.fences.items, 0};
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &neighbours->pairs.items[i];
        float room = pair->apart.gap + (mover->only ? -SKIN : OVERLAP_TOLERANCE);
        if (room >= reach || (mover->only && mover->only != pair->second_label)) continue;
        CapsulePair sided = with_a_side(mover->motor, *pair);
        Fence *fence = &mover->fences.items[mover->fences.count++];
        set_fence(fence, &self, &sided, room - glms_vec3_dot(sided.apart.normal, at));
        fence->point = glms_vec3_add(fence->point, at);
    }
    /* The order of ranks depends on when the grid was built, and no result may. */
    if (mover->fences.count > 1)
        qsort(mover->fences.items, mover->fences.count, sizeof(Fence), compare_fences);
}
