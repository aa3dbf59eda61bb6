#include "motor/move/separation.h"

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

/* Lists the queries' pairs, and makes room for a separating plane for each. Gives for how many
 * queries. */
static size_t list_pairs(MoveContext *context, SeparationBatch *batch, const Grid *grid,
                         size_t count) {
    Neighbours *neighbours = &batch->neighbours;
    size_t listed = neighbours_list(neighbours, context->space, grid, count);
    /* One more, so that `items` is never NULL. */
    if (listed && array_reserve(&batch->separating, neighbours->pairs.count + 1)) return listed;
    context->out_of_memory = true;
    neighbours->pairs.count = 0;
    return count;
}

/* A separating plane that the shape may come `room` nearer to. */
static inline void set_plane(SeparatingPlane *plane, const Proxy *self, const CapsulePair *pair,
                             float room) {
    plane->normal = pair->apart.normal;
    plane->offset = room - pair->apart.axis;
    plane->point = pair->apart.point;
    plane->capsule = (int)(pair->first - self->capsules);
    plane->character = pair->second_label;
}

/* Adds a motor's half of undoing an overlap to its parting, and gives the room that it has. */
static float part(const Motor *motor, const CapsulePair *pair, Allowance *allowance) {
    vec3s away = vec3_flatten(pair->apart.normal, allowance->up);
    away = glms_vec3_norm2(away) > 1e-6f ? glms_vec3_normalize(away)
                                         : arbitrary_parting(motor, pair->second_label);
    allowance->parting =
        vec3_add_scaled(allowance->parting, away, (SKIN - pair->apart.separation) / 2);
    /* There is no side to keep to while the axes nearly meet. */
    if (pair->apart.separation <= -motor->derived.min_radius) return INFINITY;
    /* What the solver lets pass adds up in a jammed pair, so a slight overlap takes it back. */
    return pair->apart.separation > -2 * OVERLAP_TOLERANCE ? -SOLVER_TOLERANCE : 0;
}

static inline void allow(SeparationBatch *batch, size_t index, const Grid *grid, uint32_t slot,
                         Allowance allowance) {
    batch->allowances[index] = allowance;
    /* Each of a pair may make its move, so they matter from twice as far apart. */
    Quad range = quad_of(glms_vec3_abs(allowance.up)) * (2 * allowance.climb) +
                 (2 * allowance.travel + SKIN);
    neighbours_set_query(&batch->neighbours, index,
                         (NeighbourQuery){.self = &grid->proxies.items[slot]},
                         grid->filings.items[slot].rank, range);
}

static int compare_pairs(const void *left, const void *right) {
    const CapsulePair *a = left, *b = right;
    if (a->first_label != b->first_label) return a->first_label < b->first_label ? -1 : 1;
    if (a->second_label != b->second_label) return a->second_label < b->second_label ? -1 : 1;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

/* Puts up the separating planes for the first `count` allowances, or fewer. Gives for how many. */
static size_t build_planes(MoveContext *context, SeparationBatch *batch, const Grid *grid,
                           size_t count) {
    count = list_pairs(context, batch, grid, count);
    const Neighbours *neighbours = &batch->neighbours;
    /* The order of a live grid's ranks depends on when it was built, and no result may. */
    if (grid->state == GRID_LIVE && neighbours->pairs.count > 1)
        qsort(neighbours->pairs.items, neighbours->pairs.count, sizeof(CapsulePair), compare_pairs);
    const CapsulePair *pairs = neighbours->pairs.items;
    SeparatingPlane *plane = batch->separating.items;
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &pairs[i];
        const Proxy *self = neighbours->queries[pair->first_label].self;
        Allowance *allowance = &batch->allowances[pair->first_label];
        float separation = pair->apart.separation,
              rise = fabsf(glms_vec3_dot(pair->apart.normal, allowance->up));
        float room = separation < -OVERLAP_TOLERANCE ? part(self->motor, pair, allowance)
                                                     : glm_max(separation - SKIN, 0) / 2;
        /* One that is out of reach is written and then overwritten, which spares a branch. */
        bool within_reach = room <= allowance->travel + rise * allowance->climb;
        set_plane(plane, self, pair, room);
        plane += within_reach;
        allowance->plane_count += within_reach;
    }
    uint32_t total = 0;
    for (Allowance *each = batch->allowances; each < batch->allowances + count; each++)
        each->first_plane = total, total += each->plane_count;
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

size_t separate_batch(MoveContext *context, const Space *space, const Grid *grid,
                      Motor *const *motors, size_t first, size_t end, float dt) {
    size_t count = 0, index = first;
    context->space = space;
    for (; index < end && count < GRID_MAX_SEARCHES; index++) {
        Motor *motor = motors[index];
        if (!motor_collides_with_characters(motor)) continue;
        motor->cache.query = (uint8_t)count;
        allow(&context->ahead, count++, grid, motor->cache.slot, expected_of(motor, dt));
    }
    size_t fenced = count ? build_planes(context, &context->ahead, grid, count) : 0;
    if (fenced == count) return index;
    return motors_index(motors, end, context->ahead.neighbours.queries[fenced].self->id);
}

vec3s separate_for_tick(MoveContext *context, const Grid *grid, float travel, float climb) {
    const MotorCache *cache = &context->motor->cache;
    SeparationBatch *batch = &context->ahead;
    const Allowance *allowance = &batch->allowances[cache->query];
    if (travel > allowance->travel || climb > allowance->climb) {
        batch = &context->around;
        allow(batch, 0, grid, cache->slot,
              (Allowance){allowance->up, .travel = travel, .climb = climb});
        build_planes(context, batch, grid, 1);
        allowance = batch->allowances;
    }
    context->separating = (SeparatingPlanes){batch->separating.items + allowance->first_plane,
                                             allowance->plane_count};
    return allowance->parting;
}

static int compare_planes(const void *left, const void *right) {
    const SeparatingPlane *a = left, *b = right;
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

void separate_around(MoveContext *context, vec3s at, float reach) {
    Proxy self;
    proxy_set(&self, context->motor);
    at = to_world(context, at);
    Neighbours *neighbours = &context->around.neighbours;
    neighbours_set_query(neighbours, 0, (NeighbourQuery){&self, quad_of(at)}, NOT_FILED,
                         quad_fill(reach + SKIN));
    list_pairs(context, &context->around, context->live, 1);
    context->separating = (SeparatingPlanes){context->around.separating.items, 0};
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &neighbours->pairs.items[i];
        float room = pair->apart.separation + (context->only ? -SKIN : OVERLAP_TOLERANCE);
        if (room >= reach || (context->only && context->only != pair->second_label)) continue;
        CapsulePair sided = with_a_side(context->motor, *pair);
        SeparatingPlane *plane = &context->separating.items[context->separating.count++];
        set_plane(plane, &self, &sided, room - glms_vec3_dot(sided.apart.normal, at));
        plane->point = glms_vec3_add(plane->point, at);
    }
    /* The order of ranks depends on when the grid was built, and no result may. */
    if (context->separating.count > 1)
        qsort(context->separating.items, context->separating.count, sizeof(SeparatingPlane),
              compare_planes);
}
