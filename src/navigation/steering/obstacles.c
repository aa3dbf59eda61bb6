#include "navigation/steering/obstacles.h"

#include "math/rotation.h"
#include "motor/crowd/workers.h"
#include "motor/neighbours/grid_query.h"

/* m/s below which a character is standing, and a body: one that the agent is pushing must count. */
#define STANDING_SPEED 0.15f
#define STANDING_BODY_SPEED 1.5f

/* A long body is a row of at most this many discs. */
#define MAX_DISCS_PER_BODY 8

/* In metres: a moving body that is wider is ground, such as a deck, and not a thing to go round. */
#define MAX_BODY_WIDTH 4.0f

/* A world's memory for queries. */
typedef struct Scratch {
    GridHits hits;
    Neighbourhood near;
} Scratch;

static void destroy_scratch(void *data) {
    Scratch *scratch = data;
    memory_free(scratch->hits.items);
    memory_free(scratch->near.items);
    memory_free(scratch);
}

static Scratch *scratch_of(World *world) {
    Navigation *navigation = navigation_of(world);
    if (!navigation) return NULL;
    NavigationPart *part = &navigation->steering;
    if (!part->data && (part->data = memory_calloc(1, sizeof(Scratch))))
        part->destroy = destroy_scratch;
    return part->data;
}

static bool is_slow(vec2s velocity) {
    return glms_vec2_norm2(velocity) < STANDING_SPEED * STANDING_SPEED;
}

/* In metres for each of the world's seconds. */
static vec2s velocity_of(const Character *character) {
    const Motor *motor = &character->motor;
    return glms_vec2_scale(level_of(glms_vec3_add(motor->velocity, motor->carried_velocity)),
                           (float)motor->time_scale);
}

bool character_stands(const Character *character) {
    return !active_agent(character) && is_slow(velocity_of(character));
}

static bool passes_through(const Motor *a, const Motor *b) {
    return a->ignored_character == b->id || a->attached_character == b->id;
}

const Neighbourhood *characters_near(World *world, const Character *character, Point center,
                                     float range) {
    const Motor *motor = &character->motor;
    Scratch *scratch = scratch_of(world);
    if (!scratch) return NULL;
    scratch->near.count = 0;
    if (!motor_collides_with_characters(motor)) return &scratch->near;
    Crowd *crowd = world_crowd(world);
    const Grid *grid = crowd_reserve_workers(crowd, 1) ? crowd_live_grid(crowd) : NULL;
    float height = character_height(character);
    GridQuery query = {
        {{-range, -height, -range}, {range, 2 * height, range}}, &center, .excluded = GRID_NONE};
    if (!grid || !grid_query(grid, &query, 1, &scratch->hits) ||
        !array_reserve(&scratch->near, scratch->hits.count))
        return NULL;
    for (size_t i = 0; i < scratch->hits.count; i++) {
        const Proxy *proxy = &grid->proxies.items[grid_hit_slot(grid, scratch->hits.items[i])];
        const Motor *other = proxy->motor;
        vec3s offset = point_offset(center, proxy->position);
        float reach = range + glm_max(proxy->bounds.high[0], proxy->bounds.high[2]);
        if (other != motor && fabsf(offset.y) < height &&
            dot_horizontal(offset, offset) < reach * reach &&
            motor_collides_with_characters(other) && !passes_through(motor, other) &&
            !passes_through(other, motor))
            scratch->near.items[scratch->near.count++] = (const Character *)other;
    }
    return &scratch->near;
}

/* An obstacle's place in the order, and in `found`. */
typedef struct Rank {
    uint64_t key;
    int index;
} Rank;

typedef struct Gathering {
    const Character *character;
    const NavMesh *mesh;
    vec2s center;
    float range, radius;
    Obstacle found[MAX_OBSTACLES];
    Rank ranks[MAX_OBSTACLES];
    size_t count;
} Gathering;

/* Returns the place to describe a disc in, or NULL if it is not among the nearest. */
static inline Obstacle *add_disc(Gathering *gathering, vec2s position, float radius, uint32_t id) {
    float distance = glms_vec2_norm(position), reach = gathering->range + radius;
    if (glms_vec2_distance2(position, gathering->center) > reach * reach) return NULL;
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    Rank rank = {(uint64_t)bits << 32 | id, (int)gathering->count};
    if (gathering->count >= MAX_OBSTACLES) {
        const Rank *last = &gathering->ranks[MAX_OBSTACLES - 1];
        if (rank.key >= last->key) return NULL;
        rank.index = last->index;
    }
    INSERT_IN_ORDER(gathering->ranks, gathering->count, (size_t)MAX_OBSTACLES, rank, key);
    Obstacle *obstacle = &gathering->found[rank.index];
    *obstacle = (Obstacle){
        .position = position, .radius = radius + gathering->radius, .distance = distance};
    return obstacle;
}

static void add_part(Gathering *gathering, const Character *other, vec2s position, float radius) {
    Obstacle *obstacle = add_disc(gathering, position, radius, other->motor.id);
    if (!obstacle) return;
    obstacle->character = other;
    obstacle->agent = active_agent(other);
    obstacle->velocity = velocity_of(other);
    obstacle->stands = !obstacle->agent && is_slow(obstacle->velocity);
}

static void add_character(Gathering *gathering, const Character *other) {
    const Motor *motor = &other->motor;
    vec2s feet = level_offset(gathering->character->motor.position, motor->position);
    if (motor->derived.upright) return add_part(gathering, other, feet, character_radius(other));
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        vec2s a = level_of(capsule.a), b = level_of(capsule.b);
        int gaps = (int)glm_min(glms_vec2_distance(a, b) / capsule.radius, MAX_DISCS_PER_BODY - 1);
        for (int j = 0; j <= gaps; j++) {
            vec2s center = glms_vec2_lerp(a, b, gaps ? (float)j / (float)gaps : 0.5f);
            add_part(gathering, other, glms_vec2_add(feet, center), capsule.radius);
        }
    }
}

/* How far a box reaches from its centre in a unit direction. */
static float reach_of(const vec3s half_axes[3], vec3s direction) {
    return fabsf(glms_vec3_dot(half_axes[0], direction)) +
           fabsf(glms_vec3_dot(half_axes[1], direction)) +
           fabsf(glms_vec3_dot(half_axes[2], direction));
}

/* Covers the box round it with a row of discs, along its longest side. */
static void add_body(const Body *body, void *context) {
    Gathering *gathering = context;
    const Motor *motor = &gathering->character->motor;
    if (!body->moving || body->one_way || !motor_meets(motor, body) ||
        body->id == motor->ground.body || !shape_is_convex(body->shape) ||
        navmesh_includes(gathering->mesh, body))
        return;
    vec3s low, high, half_axes[3];
    vec2s longest = glms_vec2_zero();
    body_bounds(body, &low, &high);
    for (int i = 0; i < 3; i++) {
        vec3s half = glms_vec3_zero();
        half.raw[i] = (high.raw[i] - low.raw[i]) / 2;
        half_axes[i] = rotate(body->settled.rotation, half);
        if (glms_vec2_norm2(level_of(half_axes[i])) > glms_vec2_norm2(longest))
            longest = level_of(half_axes[i]);
    }
    vec3s center = glms_vec3_add(point_offset(motor->position, body->settled.position),
                                 rotate(body->settled.rotation, glms_vec3_center(low, high)));
    vec2s along = vec2_unit_or(longest, vec2_of(1, 0));
    bool is_ball = body->shape == BODY_SPHERE;
    float rise = is_ball ? body->radius : reach_of(half_axes, vec3_of(0, 1, 0));
    float length = is_ball ? rise : reach_of(half_axes, level_to_vec3(along));
    float width = is_ball ? rise : reach_of(half_axes, level_to_vec3(right_of(along)));
    if (center.y + rise < motor->params.step_height ||
        center.y - rise > character_height(gathering->character) || 2 * width > MAX_BODY_WIDTH)
        return;
    int count = (int)glm_clamp(length / glm_max(width, FLT_MIN) + 0.5f, 1, MAX_DISCS_PER_BODY);
    float share = length / (float)count;
    float radius = is_ball ? rise : sqrtf(share * share + width * width);
    for (int i = 0; i < count; i++) {
        vec2s position =
            vec2_add_scaled(level_of(center), along, (float)(2 * i + 1 - count) * share);
        Obstacle *obstacle = add_disc(gathering, position, radius, ~body->id);
        if (!obstacle) continue;
        obstacle->velocity = level_of(body->velocity);
        obstacle->stands = glms_vec2_norm(obstacle->velocity) < STANDING_BODY_SPEED;
    }
}

/* Places on the mesh that the agent has found that it cannot get over. */
static void add_snags(Gathering *gathering) {
    const Character *character = gathering->character;
    for (uint32_t i = 0; i < MAX_AVOIDED; i++) {
        const Blocker *blocker = &character->agent->avoided[i];
        vec3s offset = point_offset(character->motor.position, blocker->center);
        Obstacle *obstacle =
            blocker->is_ground && fabsf(offset.y) < 2 * gathering->radius
                ? add_disc(gathering, level_of(offset), blocker->radius - gathering->radius, 0)
                : NULL;
        if (obstacle) obstacle->stands = obstacle->is_ground = true;
    }
}

bool obstacles_gather(World *world, const NavMesh *mesh, const Character *character, vec2s center,
                      float range, Obstacles *obstacles) {
    Point place = point_add(character->motor.position, level_to_vec3(center));
    const Neighbourhood *near = characters_near(world, character, place, range);
    if (!near) return false;
    Gathering gathering;
    gathering.character = character;
    gathering.mesh = mesh;
    gathering.center = center;
    gathering.range = range;
    gathering.radius = navmesh_profile(mesh)->radius;
    gathering.count = 0;
    for (size_t i = 0; i < near->count; i++) add_character(&gathering, near->items[i]);
    if (character->agent->avoided[0].radius > 0) add_snags(&gathering);
    space_visit_moving_bodies(world->space, place, range, add_body, &gathering);
    if (space_has_dynamic_bodies(world->space))
        space_visit_fixed_bodies(world->space, place, range, add_body, &gathering);
    obstacles->count = gathering.count < MAX_OBSTACLES ? (int)gathering.count : MAX_OBSTACLES;
    for (int i = 0; i < obstacles->count; i++)
        obstacles->items[i] = gathering.found[gathering.ranks[i].index];
    return true;
}
