/* A bottleneck is used in one direction at a time. The agent that came to it first claims it, and
 * those who would meet that one wait, and step off the paths of all who come through. They go on
 * waiting while anyone claims it, so a whole file passes in one turn. */
#include "navigation/steering/giving_way.h"

/* Metres of spare room that two need to pass each other. */
#define PASSING_ROOM 0.2f

/* In metres: how far beyond a bottleneck it keeps its claim, and how far off it heeds another's. */
#define CLAIM_KEPT 1.5f
#define CLAIM_RANGE 8.0f

/* The cosine of about 115 degrees: directions further apart than this are opposed. */
#define OPPOSED (-0.4f)

/* After this many seconds, it waits only for those who came before it. */
#define LONGEST_TURN 15.0f

/* The metres of its path that are cleared for one who has come through a bottleneck, for one who is
 * held up head on, and for one who is ahead in a queue. */
#define CLAIMED_LANE 4.0f
#define CONTESTED_LANE 1.0f
#define QUEUE_LANE 0.4f

/* The gap that is kept from those lanes, in metres: by one who waits, and by any other. */
#define WAITING_GAP 0.25f
#define WALKING_GAP 0.08f

/* One that goes at less than this fraction of the agent's top speed is held up. */
#define HELD_UP 0.3f

/* It steps aside at this many m/s for each metre that it is in the way, up to this fraction of its
 * top speed. Times PLAN_INTERVAL, the first is well below 1, or neighbours would rock each other.
 */
#define STEP_ASIDE_RATE 4.0f
#define MAX_STEP_ASIDE 0.6f

/* How much one that is in a lane also moves along it. Between walls, that is the only way out. */
#define ALONG_LANE 0.6f

static void find_bottleneck(const Plan *plan) {
    Bottleneck *bottleneck = &plan->agent->bottleneck;
    Point feet = plan->character->motor.position;
    Lane lane;
    lane_of(plan->character, feet, plan->range, &lane);
    for (int i = 0; plan->walls.count > 1 && i < lane.count; i++) {
        vec2s place, direction;
        if (!walls_find_narrows(&plan->walls, lane.segments[i], 2 * plan->radius + PASSING_ROOM,
                                &place, &direction))
            continue;
        Point point = point_add(feet, level_to_vec3(place));
        *bottleneck = (Bottleneck){point_within(point, GAIT_MAX_COORDINATE), point, direction};
        if (bottleneck->known) return;
    }
    vec2s beyond = level_offset(bottleneck->point, feet);
    if (!bottleneck->known || glms_vec2_dot(beyond, bottleneck->direction) <= 0 ||
        glms_vec2_norm(beyond) > CLAIM_KEPT)
        *bottleneck = (Bottleneck){0};
}

static bool claims(const Agent *agent) { return agent->bottleneck.known && !agent->waiting; }

/* Whether a lane goes through another's bottleneck the other way. */
static bool would_meet(const Plan *plan, const Lane *lane, const Bottleneck *bottleneck) {
    vec2s place = level_offset(plan->character->motor.position, bottleneck->point);
    Segment nearest = lane_nearest(lane, place);
    float reach = 2 * plan->radius;
    bool is_behind = glms_vec2_dot(place, lane->segments[0].direction) < 0 &&
                     glms_vec2_norm(place) <= glms_vec2_norm(segment_offset(nearest, place));
    return !is_behind && glms_vec2_norm2(segment_offset(nearest, place)) < reach * reach &&
           glms_vec2_dot(nearest.direction, bottleneck->direction) < OPPOSED;
}

static bool came_first(const Character *a, const Character *b) {
    int64_t first = a->agent->queued_at, second = b->agent->queued_at;
    return first != second ? first < second : a->motor.id < b->motor.id;
}

static bool is_near_queue(const Plan *plan) {
    for (int i = 0; i < plan->obstacles.count; i++)
        if (plan->obstacles.items[i].agent && plan->obstacles.items[i].agent->waiting) return true;
    return plan->agent->waiting;
}

bool take_turns(const Plan *plan) {
    Agent *agent = plan->agent;
    Point feet = plan->character->motor.position;
    find_bottleneck(plan);
    bool is_patient = agent->waiting && agent->waited < LONGEST_TURN, waits = false, meets = false;
    if (!agent->queued_at) agent->queued_at = plan->world->state.tick;
    if (agent->bottleneck.known || is_near_queue(plan)) {
        const Neighbourhood *near =
            characters_near(plan->world, plan->character, feet, CLAIM_RANGE);
        if (!near) return false;
        Lane lane;
        lane_of(plan->character, feet, CLAIM_RANGE, &lane);
        for (size_t i = 0; i < near->count && !waits; i++) {
            const Character *other = near->items[i];
            if (!active_agent(other) || !claims(other->agent) ||
                glms_vec2_norm2(level_offset(feet, other->motor.position)) >
                    CLAIM_RANGE * CLAIM_RANGE ||
                !would_meet(plan, &lane, &other->agent->bottleneck))
                continue;
            meets = true;
            waits = is_patient || came_first(other, plan->character);
        }
    }
    agent->waiting = waits;
    if (!meets && !agent->bottleneck.known) agent->queued_at = 0, agent->waited = 0;
    return true;
}

static bool is_opposed(const Plan *plan, const Obstacle *other) {
    return glms_vec2_dot(plan->agent->heading, other->agent->heading) < OPPOSED;
}

/* Of two that make for one point, the nearer is ahead. Both of any two agree on which that is. */
static bool is_behind(const Plan *plan, const Obstacle *other) {
    vec2s between = level_offset(plan->character->motor.position, other->character->motor.position);
    float lead = glms_vec2_dot(between, glms_vec2_add(plan->agent->heading, other->agent->heading));
    return lead != 0 ? lead < 0 : plan->character->motor.id < other->character->motor.id;
}

bool is_follower(const Plan *plan, const Obstacle *other) {
    return other->agent && !other->agent->waiting && !is_opposed(plan, other) &&
           is_behind(plan, other);
}

/* Between two who meet head on. */
static bool goes_first(const Character *a, const Character *b) {
    if (claims(a->agent) != claims(b->agent)) return claims(a->agent);
    if (a->motor.params.mass != b->motor.params.mass)
        return a->motor.params.mass > b->motor.params.mass;
    return a->motor.id < b->motor.id;
}

/* How many metres of another agent's path this one keeps off. Negative if it need not make way. */
static float lane_owed(const Plan *plan, const Obstacle *other) {
    if (plan->agent->waiting) {
        if (other->agent->waiting) return 0;
        return claims(other->agent) || is_opposed(plan, other) ? CLAIMED_LANE : 0;
    }
    if (!is_opposed(plan, other))
        return is_behind(plan, other) ? -1 : other->agent->waiting ? 0 : QUEUE_LANE;
    float held_up = HELD_UP * plan->top_speed;
    bool is_owed = !other->agent->waiting && glms_vec2_norm2(other->velocity) < held_up * held_up &&
                   goes_first(other->character, plan->character);
    return is_owed ? CONTESTED_LANE : -1;
}

/* The move that takes the agent `width` from a lane. On its very line, it goes to its own right. */
static vec2s out_of_lane(Segment lane, float width) {
    vec2s offset = segment_offset(lane, glms_vec2_zero());
    float depth = width - glms_vec2_norm(offset);
    if (depth <= 0) return glms_vec2_zero();
    vec2s out = vec2_unit_or(offset, glms_vec2_negate(right_of(lane.direction)));
    if (lane.length > QUEUE_LANE && glms_vec2_dot(lane.start, lane.direction) < 0)
        out = vec2_add_scaled(out, lane.direction, ALONG_LANE);
    return glms_vec2_scale(out, depth);
}

vec2s make_way(const Plan *plan) {
    const Obstacles *obstacles = &plan->obstacles;
    float gap = plan->agent->waiting ? WAITING_GAP : WALKING_GAP;
    vec2s move = glms_vec2_zero();
    for (const Obstacle *other = obstacles->items; other < obstacles->items + obstacles->count;
         other++) {
        float width = other->radius + gap;
        if (!other->agent || (!plan->agent->waiting && other->distance > width + CONTESTED_LANE))
            continue;
        float length = lane_owed(plan, other);
        if (length < 0 || other->distance > width + length) continue;
        Segment nearest = {other->position, other->agent->heading, length};
        if (length == CLAIMED_LANE) {
            Lane lane;
            lane_of(other->character, plan->character->motor.position, length, &lane);
            nearest = lane_nearest(&lane, glms_vec2_zero());
        }
        move = glms_vec2_add(move, out_of_lane(nearest, width));
    }
    return vec2_no_longer_than(glms_vec2_scale(move, STEP_ASIDE_RATE),
                               MAX_STEP_ASIDE * plan->top_speed);
}
