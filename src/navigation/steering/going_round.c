/* Those that stand too close together to pass between are one cluster. The agent heads for the left
 * or the right edge of its outline, and so is not drawn into a hollow in it. */
#include "navigation/steering/going_round.h"

#include "math/exact.h"
#include "navigation/steering/gathering.h"

/* Metres that it keeps from them as it passes, and the least by which it needs a gap to be wider
 * than itself. */
#define BERTH 0.1f
#define MIN_SPARE 0.04f

/* In radians: an outline that goes further round than this has shut the agent in. */
#define MAX_DEVIATION 3.6f

/* A jam has at least this many in it. One who sees it go further round than this is in it too. */
#define MIN_JAM 4
#define MAX_JAM_DEVIATION 2.0f

/* In radians: how much further it goes round a jam to keep to the right, as the others will. */
#define KEEP_RIGHT 0.5f

/* In metres: it has come up against those who stand on its goal when it is this near to one. */
#define TOUCHING 0.3f

/* In radii: those who stand this near to an agent that is blocked are taken to be the cause. */
#define BLOCKER_RANGE 4.0f

/* A jam is gone round too, by one that is only passing. So it loosens from the outside. */
static bool is_stationary(const Plan *plan, const Obstacle *obstacle) {
    return obstacle->stands ||
           (obstacle->agent && obstacle->agent->hindrance == HINDRANCE_QUEUE &&
            !obstacle->agent->bottleneck.progress && !plan->agent->bottleneck.progress &&
            plan->leg.length > plan->range &&
            glms_vec2_norm(obstacle->velocity) < HELD_UP * plan->top_speed);
}

/* The nearest that stands on the leg, or NULL. */
static const Obstacle *first_in_way(const Plan *plan) {
    const Obstacles *obstacles = &plan->obstacles;
    for (const Obstacle *each = obstacles->items; each < obstacles->items + obstacles->count;
         each++) {
        if (glms_vec2_dot(each->position, plan->leg.direction) <= 0 || !is_stationary(plan, each))
            continue;
        float miss = glms_vec2_norm(segment_offset(plan->leg, each->position));
        bool ends_beside = glms_vec2_dot(each->position, plan->leg.direction) > plan->leg.length;
        if (miss < each->radius + (ends_beside ? 0 : BERTH / 2)) return each;
    }
    return NULL;
}

static float radians_between(vec2s from, vec2s to) {
    return (float)exact_atan2(vec2_cross(from, to), glms_vec2_dot(from, to));
}

/* One edge of a cluster, as the agent sees it. */
typedef struct Edge {
    float deviation; /* radians from the leg, toward its own side */
    bool closed;     /* by a wall that the cluster reaches to */
} Edge;

static void close_at_walls(const Plan *plan, const Lane *lane, const Obstacle *member,
                           Edge edges[2]) {
    for (int i = 0; i < plan->walls.count; i++) {
        vec2s offset = segment_offset(plan->walls.items[i], member->position);
        if (glms_vec2_norm(offset) > member->radius - MIN_SPARE) continue;
        vec2s contact = glms_vec2_sub(member->position, offset);
        Segment path = lane_nearest(lane, contact);
        edges[vec2_cross(path.direction, glms_vec2_sub(contact, path.start)) > 0].closed = true;
    }
}

/* Breadth first. Bearings are carried from one to the next, so they may go past a half turn.
 * Returns how many are in the cluster. */
static int find_edges(const Plan *plan, const Obstacle *first, Edge edges[2]) {
    const Obstacle *items = plan->obstacles.items, *queue[MAX_OBSTACLES] = {first};
    float bearings[MAX_OBSTACLES] = {radians_between(plan->leg.direction, first->position)};
    uint64_t met = bit_of((int)(first - items));
    edges[0] = edges[1] = (Edge){-INFINITY, false};
    Lane lane;
    lane_of(plan->character, plan->character->motor.position, 2 * plan->range, &lane);
    int count = 1;
    for (int head = 0; head < count; head++) {
        const Obstacle *member = queue[head];
        float sine = glm_min((member->radius + BERTH) / glm_max(member->distance, FLT_MIN), 1);
        float half = (float)exact_asin(sine);
        edges[0].deviation = glm_max(edges[0].deviation, half - bearings[head]);
        edges[1].deviation = glm_max(edges[1].deviation, half + bearings[head]);
        close_at_walls(plan, &lane, member, edges);
        for (int i = 0; i < plan->obstacles.count; i++) {
            if (met & bit_of(i) || !is_stationary(plan, &items[i]) ||
                glms_vec2_distance(items[i].position, member->position) >
                    items[i].radius + member->radius + MIN_SPARE)
                continue;
            met |= bit_of(i);
            bearings[count] = bearings[head] + radians_between(member->position, items[i].position);
            queue[count++] = &items[i];
        }
    }
    return count;
}

static bool try_side(const Plan *plan, const Edge edges[2], int side) {
    Edge edge = edges[side > 0];
    if (edge.closed) return false;
    SinCos turn = sincos_degrees((double)side * edge.deviation * DEGREES_PER_RADIAN);
    plan->agent->heading = vec2_turned(plan->leg.direction, (float)turn.cos, (float)turn.sin);
    plan->agent->side = side;
    return true;
}

static void drop_standing_bodies(Obstacles *obstacles) {
    int kept = 0;
    for (int i = 0; i < obstacles->count; i++)
        if (obstacles->items[i].character || !obstacles->items[i].stands)
            obstacles->items[kept++] = obstacles->items[i];
    obstacles->count = kept;
}

void go_round_standing(Plan *plan) {
    Agent *agent = plan->agent;
    const Obstacle *first = first_in_way(plan);
    int side = agent->side;
    agent->heading = plan->leg.direction;
    agent->side = 0;
    agent->crowded = false;
    plan->passes_standing = first && first->stands;
    if (!first) return;
    if (stops_at(plan, first)) {
        agent->crowded = first->distance - first->radius < TOUCHING;
        return;
    }
    Edge edges[2];
    int count = find_edges(plan, first, edges);
    if (!first->stands && count < MIN_JAM) return;
    float limit = first->stands ? MAX_DEVIATION : MAX_JAM_DEVIATION;
    for (int i = 0; i < 2; i++) edges[i].closed |= edges[i].deviation > limit;
    if (!side)
        side = edges[0].deviation + (first->stands ? 0 : KEEP_RIGHT) < edges[1].deviation ? -1 : 1;
    if (!try_side(plan, edges, side) && !try_side(plan, edges, -side) && first->stands)
        drop_standing_bodies(&plan->obstacles);
}

static void remember(Agent *agent, Blocker blocker) {
    if (!point_within(blocker.center, GAIT_MAX_COORDINATE)) return;
    int replaced = 0;
    while (replaced < MAX_AVOIDED - 1 &&
           glms_vec3_norm(point_offset(agent->avoided[replaced].center, blocker.center)) > BERTH)
        replaced++;
    memmove(agent->avoided + 1, agent->avoided, (size_t)replaced * sizeof(Blocker));
    agent->avoided[0] = blocker;
}

GaitStatus remember_blockers(World *world, Character *character) {
    const NavMesh *mesh = navigation_mesh(world, character, NULL);
    if (!mesh) return GAIT_NO_MEMORY;
    Point feet = character->motor.position;
    float own = navmesh_profile(mesh)->radius;
    Obstacles near;
    if (!obstacles_gather(world, mesh, character, glms_vec2_zero(), BLOCKER_RANGE * own, &near))
        return GAIT_NO_MEMORY;
    /* With no one in the way, it is the ground itself that it cannot get over. */
    bool is_stuck = character_speed(character) < HELD_UP * character->motor.params.speed;
    for (int i = 0; i < near.count; i++) is_stuck &= near.items[i].is_ground;
    Point ahead = point_along(feet, level_to_vec3(character->agent->heading), own + MIN_SPARE);
    if (is_stuck) remember(character->agent, (Blocker){ahead, own, true});
    for (int i = near.count; i-- > 0;) {
        Point center = point_add(feet, level_to_vec3(near.items[i].position));
        /* The agent, which may be touching it, has to be outside. */
        float radius = glm_min(near.items[i].radius, near.items[i].distance - MIN_SPARE);
        if (near.items[i].stands && !near.items[i].is_ground && radius > 0)
            remember(character->agent, (Blocker){center, radius, false});
    }
    return GAIT_OK;
}
