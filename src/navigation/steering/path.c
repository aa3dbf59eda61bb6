#include "navigation/steering/path.h"

#include "navigation/links/links.h"
#include "world/targets/anchor.h"

/* Metres by which a found corner is moved away from the wall that it goes round, so that a turn can
 * be rounded without touching. */
#define CORNER_MARGIN 0.12f
#define RAY_START 0.05 /* of the way across */

/* Agents begin at this many different times in the interval, which spreads their plans. The state
 * of its random numbers picks one: unlike its id, that is the same in any world that it is restored
 * into. */
#define PLAN_PHASES 97

static Agent *agent_of(Character *character) {
    if (character->agent) return character->agent;
    Agent *agent = character->agent = memory_calloc(1, sizeof *agent);
    if (agent)
        agent->until_plan = PLAN_INTERVAL * (float)(character->random % PLAN_PHASES) / PLAN_PHASES;
    return agent;
}

/* Makes room for a path through `count` points, and begins it where the character is. */
static bool begin_path(Character *character, size_t count) {
    Agent *agent = character->agent;
    if (!array_reserve(&agent->corners, count + 1)) return false;
    agent->corners.items[0].point = character->motor.position;
    agent->corners.count = count + 1;
    agent->next = 1;
    return true;
}

static void finish_path(Character *character, bool starts_afresh) {
    Agent *agent = character->agent;
    agent_measure(agent);
    if (starts_afresh) agent->nearest = agent->corners.items[0].left, agent->stalled = 0;
    agent->lost = agent->blocked = agent->crowded = false;
    agent->age = 0;
    agent->teleport_count = character->teleport_count;
}

GaitStatus agent_set_path(World *world, Character *character, const Point *points, size_t count) {
    if (count > MAX_PATH_CORNERS)
        return world_fail(world, GAIT_BAD_VALUE, "a path may have at most %d points",
                          MAX_PATH_CORNERS);
    for (size_t i = 0; i < count; i++)
        if (!point_within(points[i], GAIT_MAX_COORDINATE))
            return world_fail(world, GAIT_BAD_VALUE, "point %zu of the path is outside the world",
                              i + 1);
    if (!count) {
        agent_destroy(character->agent);
        character->agent = NULL;
        return GAIT_OK;
    }
    Agent *agent = agent_of(character);
    if (!agent || !begin_path(character, count)) return GAIT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) agent->corners.items[i + 1].point = points[i];
    agent->searched_for = points[count - 1];
    agent->goal = (Anchor){.point = agent->searched_for};
    agent->stops = true;
    finish_path(character, true);
    return GAIT_OK;
}

/* Moved toward the outside of the turn, by no more than half of the room that there is. */
static Point widened(NavMesh *mesh, const NavCorner *corner) {
    vec2s none = glms_vec2_zero();
    vec2s in = vec2_unit_or(level_offset(corner[-1].point, corner->point), none);
    vec2s out = vec2_unit_or(level_offset(corner->point, corner[1].point), none);
    vec2s outward = vec2_unit_or(glms_vec2_sub(in, out), none);
    Point across = point_along(corner->point, level_to_vec3(outward), 2 * CORNER_MARGIN);
    NavPlace place;
    NavRayHit hit;
    /* A ray from the corner itself might leave by a wall that meets it there. */
    if (!navmesh_locate(mesh, point_lerp(corner->point, across, RAY_START), &place))
        return corner->point;
    navmesh_cast_ray(mesh, place, across, &hit);
    Point moved = point_lerp(corner->point, across, hit.fraction / 2);
    return point_within(moved, GAIT_MAX_COORDINATE) ? moved : corner->point;
}

static GaitStatus take_path(NavMesh *mesh, Character *character, const NavPath *path,
                            bool starts_afresh, PathAnswer *answer, const NavLink **link) {
    Agent *agent = character->agent;
    size_t last = 0;
    while (last + 1 < path->count && !path->corners[last].link) last++;
    *link = path->corners[last].link;
    for (size_t i = last + 1; i < path->count; i++)
        answer->beyond +=
            glms_vec2_norm(level_offset(path->corners[i - 1].point, path->corners[i].point));

    size_t count = last ? last : 1;
    if (!begin_path(character, count)) return GAIT_NO_MEMORY;
    for (size_t i = 1; i < last; i++)
        agent->corners.items[i].point = widened(mesh, &path->corners[i]);
    agent->corners.items[count].point = path->corners[last].point;
    agent->stops = !*link;
    finish_path(character, starts_afresh);
    answer->length = agent->corners.items[0].left + answer->beyond;
    return GAIT_OK;
}

static bool anchors_equal(const Anchor *a, const Anchor *b) {
    return a->body == b->body && a->character == b->character && a->point.x == b->point.x &&
           a->point.y == b->point.y && a->point.z == b->point.z;
}

/* It keeps the last of a long list. */
static GaitStatus read_avoided(World *world, const Value *points, float radius, NavCosts *costs) {
    static const Field field = {.name = "avoid", .type = FIELD_POINTS};
    if (!value_is_true(points)) return GAIT_OK;
    Value kept;
    GaitStatus status = field_check_in(&field, points, &kept, "request_path", world_error(world));
    GaitTable list = value_table(&kept);
    for (size_t i = list.length; i-- > 0 && costs->avoided_count < MAX_AVOIDED;)
        costs->avoided[costs->avoided_count++] = (NavAvoided){list.items[i].vec, 2 * radius};
    value_free(&kept);
    return status;
}

/* The place beside the box round a body that is nearest to a character. */
static Point beside(const Body *body, const Character *character) {
    vec3s low, high;
    body_bounds(body, &low, &high);
    vec3s at = vec3_from_point(pose_to_local(&body->settled, character->motor.position));
    at = glms_vec3_maxv(low, glms_vec3_minv(at, high));
    Point nearest = pose_to_world(&body->settled, point_from_vec3(at));
    vec2s outward =
        vec2_unit_or(level_offset(nearest, character->motor.position), glms_vec2_zero());
    return point_along(nearest, level_to_vec3(outward), character_radius(character));
}

/* Where there is no way onto or into a body, a way up to it will do. */
static GaitStatus search_for(World *world, Character *character, const Anchor *goal, Point to,
                             const NavCosts *costs, NavPath *path) {
    GaitStatus status =
        navigation_request_path(world, character, to, costs, &character->agent->ticket, path);
    if (status || !goal->body ||
        (path->outcome != PATH_UNREACHABLE && path->outcome != PATH_NO_END))
        return status;
    return navigation_find_path(
        world, character, beside(space_find(world->space, goal->body), character), costs, path);
}

GaitStatus agent_request_path(World *world, Character *character, const Value *goal,
                              const Value *costs, const Value *avoid, PathAnswer *answer,
                              Value *link) {
    Anchor anchor;
    NavCosts read;
    NavPath path;
    Pose to;
    GaitStatus status = anchor_from(world, goal, (Point){0, 0, 0}, "request_path", &anchor);
    if (!status) status = navigation_read_costs(world, costs, &read);
    if (!status) status = read_avoided(world, avoid, character_radius(character), &read);
    if (status) return status;
    Agent *agent = agent_of(character);
    if (!agent) return GAIT_NO_MEMORY;
    anchor_pose(world, &anchor, &to);
    bool is_new_goal = !anchors_equal(&anchor, &agent->goal);
    if (is_new_goal) memset(agent->avoided, 0, sizeof agent->avoided);
    for (const Blocker *each = agent->avoided; each < agent->avoided + MAX_AVOIDED; each++)
        if (each->radius > 0 && read.avoided_count < MAX_AVOIDED)
            read.avoided[read.avoided_count++] = (NavAvoided){each->center, each->radius};
    status = search_for(world, character, &anchor, to.position, &read, &path);
    if (status) return status;
    *answer = (PathAnswer){.outcome = path.outcome};
    if (path.outcome != PATH_FOUND) return GAIT_OK;
    bool continues = !is_new_goal && agent->corners.count && !agent->blocked;
    float before = continues ? agent_metres_left(agent, character->motor.position) : 0;
    const NavLink *first;
    NavMesh *mesh = navigation_mesh(world, character, &read);
    status = mesh ? take_path(mesh, character, &path, !continues, answer, &first) : GAIT_NO_MEMORY;
    if (status) return status;
    /* A new path is no progress, and no loss of it but for what the goal's own move has made. */
    float moved = continues ? glms_vec3_norm(point_offset(agent->searched_for, to.position)) : 0;
    agent->nearest = glm_max(
        agent->nearest + glm_clamp(agent->corners.items[0].left - before, -moved, moved), 0);
    agent->goal = anchor;
    agent->searched_for = to.position;
    return first ? link_describe(world, first, link) : GAIT_OK;
}

void lane_of(const Character *character, Point origin, float length, Lane *lane) {
    const Agent *agent = character->agent;
    vec2s start = level_offset(origin, character->motor.position);
    size_t i = agent->next;
    lane->count = 0;
    do {
        vec2s end = level_offset(origin, agent->corners.items[i].point);
        Segment segment = segment_between(start, end);
        segment.length = glm_min(segment.length, length);
        lane->segments[lane->count++] = segment;
        length -= segment.length;
        start = end;
    } while (++i < agent->corners.count && length > 0 && lane->count < MAX_LANE_SEGMENTS);
}

Segment lane_nearest(const Lane *lane, vec2s point) {
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < lane->count; i++) {
        float squared = glms_vec2_norm2(segment_offset(lane->segments[i], point));
        if (squared < least) least = squared, nearest = i;
    }
    return lane->segments[nearest];
}
