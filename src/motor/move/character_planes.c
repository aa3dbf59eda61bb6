#include "motor/move/character_planes.h"

#include "math/exact.h"
#include "motor/neighbours/piles.h"

/* A motor is expected to go no further in a tick than this many times what its speed suggests, and
 * this many metres more. One that does has its planes built again, alone. */
#define EXPECTED_SPEED_FACTOR 1.1f
#define EXPECTED_EXTRA 0.005f

/* The squared length below which the level part of a normal has no direction to speak of. */
#define MIN_LEVEL_SQUARED 1e-6f

/* A level direction that depends only on the pair, and is opposite for its two members. */
static vec3s fallback_normal(const Motor *motor, CharacterId other) {
    SinCos heading = sincos_degrees((motor->id * GOLDEN_ANGLE) + (other * GOLDEN_ANGLE));
    vec3s direction = rotate(motor->frame, vec3_of((float)heading.cos, 0, (float)heading.sin));
    return motor->id < other ? direction : glms_vec3_negate(direction);
}

/* How far the nearer end of a capsule's axis stands along a normal. */
static float axis_along(const Capsule *capsule, vec3s normal) {
    return glm_min(glms_vec3_dot(normal, capsule->a), glms_vec3_dot(normal, capsule->b));
}

/* Lists the queries' pairs, and makes room for a plane for each. Gives for how many queries. */
static size_t list_pairs(MoveContext *context, PlaneBatch *batch, const Grid *grid, size_t count) {
    Neighbours *neighbours = &batch->neighbours;
    size_t listed = neighbours_list(neighbours, context->space, grid, count);
    /* One more, so that `items` is never NULL. */
    if (listed && array_reserve(&batch->planes, neighbours->pairs.count + 1)) return listed;
    context->out_of_memory = true;
    neighbours->pairs.count = 0;
    return count;
}

/* A plane that the shape may come `room` nearer to. */
static inline void set_plane(SeparatingPlane *plane, const Proxy *self, const Proxy *other,
                             const CapsulePair *pair, float room) {
    plane->normal = pair->apart.normal;
    plane->offset = room - pair->apart.axis;
    plane->point = pair->apart.point;
    plane->capsule = (int)(pair->first - self->capsules);
    plane->character = other->id;
}

/* Adds a motor's half of an overlap to its depenetration, and gives the room that it has. */
static float add_overlap(const Motor *motor, CharacterId other, const Separation *apart,
                         BatchEntry *entry) {
    vec3s away = vec3_flatten(apart->normal, entry->up);
    away = glms_vec3_norm2(away) > MIN_LEVEL_SQUARED ? glms_vec3_normalize(away)
                                                     : fallback_normal(motor, other);
    entry->overlaps.depenetration =
        vec3_add_scaled(entry->overlaps.depenetration, away, (SKIN - apart->separation) / 2);
    entry->overlaps.count++;
    /* There is no side to keep to while the axes nearly meet. */
    return apart->separation > -motor->derived.min_radius ? allowed_approach(apart->separation)
                                                          : INFINITY;
}

static inline void set_entry(PlaneBatch *batch, size_t number, const Grid *grid, const Motor *motor,
                             MoveBounds bounds) {
    vec3s up = glms_vec3_negate(motor->gravity_direction);
    uint32_t slot = motor->cache.slot;
    batch->entries[number] = (BatchEntry){up, .bounds = bounds};
    /* It may use only half of a separation, so others matter from twice as far as it goes. */
    Float4 range = float4_of(glms_vec3_abs(up)) * (2 * bounds.climb) + (2 * bounds.travel + SKIN);
    neighbours_set_query(&batch->neighbours, number,
                         (NeighbourQuery){.self = &grid->proxies.items[slot]},
                         grid->entries.items[slot].index, range);
}

/* For the first `count` entries, or fewer. Gives for how many. */
static size_t build_planes(MoveContext *context, PlaneBatch *batch, const Grid *grid,
                           size_t count) {
    count = list_pairs(context, batch, grid, count);
    const Neighbours *neighbours = &batch->neighbours;
    SeparatingPlane *plane = batch->planes.items;
    for (size_t i = 0; i < neighbours->pairs.count; i++) {
        const CapsulePair *pair = &neighbours->pairs.items[i];
        const Proxy *self = neighbours->queries[pair->first_label].self;
        const Proxy *other = neighbour_of(grid, pair);
        BatchEntry *entry = &batch->entries[pair->first_label];
        float room = pair->apart.separation < -OVERLAP_TOLERANCE
                         ? add_overlap(self->motor, other->id, &pair->apart, entry)
                         : allowed_approach(pair->apart.separation);
        float rise = fabsf(glms_vec3_dot(pair->apart.normal, entry->up));
        /* One that is out of reach is written and then overwritten, which spares a branch. */
        bool within_reach = room <= entry->bounds.travel + rise * entry->bounds.climb;
        if (self->loose && other->loose) within_reach = false;
        set_plane(plane, self, other, pair, room);
        plane += within_reach;
        entry->plane_count += within_reach;
    }
    uint32_t total = 0;
    for (BatchEntry *entry = batch->entries; entry < batch->entries + count; entry++)
        entry->first_plane = total, total += entry->plane_count;
    return count;
}

static MoveBounds expected_bounds(const Motor *motor, float dt) {
    const MotorIntent *intent = &motor->intent;
    const MotorParams *params = &motor->params;
    float asked = (intent->x * intent->x + intent->y * intent->y) * params->speed * params->speed;
    float speed = glm_min(sqrtf(glm_max(glms_vec3_norm2(motor->velocity), asked)), MOTOR_MAX_SPEED);
    return (MoveBounds){EXPECTED_SPEED_FACTOR * speed * dt + EXPECTED_EXTRA,
                        glm_max(params->step_height, params->snap_distance)};
}

size_t character_planes_prepare(MoveContext *context, const Space *space, const Grid *grid,
                                Motor *const *motors, size_t first, size_t end, float dt) {
    PlaneBatch *batch = &context->batch_planes;
    size_t count = 0, index = first;
    context->space = space;
    for (; index < end && count < GRID_MAX_QUERIES; index++) {
        Motor *motor = motors[index];
        if (!motor_collides_with_characters(motor)) continue;
        motor->cache.batch_entry = (uint8_t)count;
        set_entry(batch, count++, grid, motor, expected_bounds(motor, dt));
        if (motor->cache.no_shortcuts) end = index + 1;
    }
    size_t built = count ? build_planes(context, batch, grid, count) : 0;
    if (built == count) return index;
    return motors_index(motors, end, batch->neighbours.queries[built].self->id);
}

static Overlaps use_entry(MoveContext *context, const PlaneBatch *batch, size_t number) {
    const BatchEntry *entry = &batch->entries[number];
    context->separating =
        (SeparatingPlanes){batch->planes.items + entry->first_plane, entry->plane_count};
    return entry->overlaps;
}

static Overlaps build_alone(MoveContext *context, const Grid *grid, MoveBounds bounds) {
    set_entry(&context->single_planes, 0, grid, context->motor, bounds);
    build_planes(context, &context->single_planes, grid, 1);
    return use_entry(context, &context->single_planes, 0);
}

Overlaps character_planes_for_move(MoveContext *context, const Grid *grid, MoveBounds bounds) {
    size_t number = context->motor->cache.batch_entry;
    MoveBounds expected = context->batch_planes.entries[number].bounds;
    return bounds.travel <= expected.travel && bounds.climb <= expected.climb
               ? use_entry(context, &context->batch_planes, number)
               : build_alone(context, grid, bounds);
}

void character_planes_for_ride(MoveContext *context, const Grid *grid, float travel) {
    const Motor *motor = context->motor;
    vec3s made = point_offset(grid->proxies.items[motor->cache.slot].position, motor->position);
    build_alone(context, grid, (MoveBounds){.travel = glms_vec3_norm(made) + travel});
    for (size_t i = 0; i < context->separating.count; i++) {
        SeparatingPlane *plane = &context->separating.items[i];
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[plane->capsule]);
        /* It may stay where it is, or the solver's tolerance could leave it crushed. */
        plane->offset = glm_max(plane->offset + glms_vec3_dot(plane->normal, made),
                                -axis_along(&capsule, plane->normal));
    }
}

bool touches_character(const MoveContext *context) {
    for (size_t i = 0; i < context->separating.count; i++) {
        const SeparatingPlane *plane = &context->separating.items[i];
        vec3s normal = to_local(context, plane->normal);
        if (plane->offset + axis_along(&context->capsules[plane->capsule], normal) < SUPPORT_RANGE)
            return true;
    }
    return false;
}

/* Axes that cross have no normal, but the overlap must not go unseen. */
static CapsulePair with_normal(const Motor *motor, CharacterId other, CapsulePair pair) {
    if (glms_vec3_norm2(pair.apart.normal) > 0) return pair;
    pair.apart.normal = fallback_normal(motor, other);
    pair.apart.axis = axis_along(pair.first, pair.apart.normal);
    return pair;
}

static bool is_ignored(const MoveContext *context, const Proxy *other) {
    if (context->only_character) return context->only_character != other->id;
    return context->filter.ignores && context->filter.ignores(other, context->filter.data);
}

void character_planes_around(MoveContext *context, vec3s at, float reach) {
    PlaneBatch *batch = &context->single_planes;
    Proxy self;
    proxy_set(&self, context->motor);
    at = to_world(context, at);
    neighbours_set_query(&batch->neighbours, 0, (NeighbourQuery){&self, float4_of(at)}, GRID_NONE,
                         float4_splat(reach + SKIN));
    list_pairs(context, batch, context->live_grid, 1);
    context->separating = (SeparatingPlanes){batch->planes.items, 0};
    for (size_t i = 0; i < batch->neighbours.pairs.count; i++) {
        const CapsulePair *listed = &batch->neighbours.pairs.items[i];
        const Proxy *other = neighbour_of(context->live_grid, listed);
        float room =
            listed->apart.separation + (context->only_character ? -SKIN : OVERLAP_TOLERANCE);
        if (room >= reach || is_ignored(context, other)) continue;
        CapsulePair pair = with_normal(context->motor, other->id, *listed);
        SeparatingPlane *plane = &context->separating.items[context->separating.count++];
        set_plane(plane, &self, other, &pair, room - glms_vec3_dot(pair.apart.normal, at));
        plane->point = glms_vec3_add(plane->point, at);
    }
}
