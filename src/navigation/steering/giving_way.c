#include "navigation/steering/giving_way.h"

#include "navigation/steering/bottlenecks.h"

/* The metres of its path that are cleared for one who has come through a bottleneck, for one who is
 * held up head on, and for one who is ahead in a queue. */
#define CLAIMED_LANE 4.0f
#define CONTESTED_LANE 1.0f
#define QUEUE_LANE 0.4f

/* The gap that is kept from those lanes, in metres: by one who waits, and by any other. */
#define WAITING_GAP 0.25f
#define WALKING_GAP 0.08f

/* One of two who meet may have no room to give. Once either has `stalled` for the first of these,
 * they take turns to go first, each for the second. Both are in seconds. */
#define STANDOFF 0.1f
#define STANDOFF_TURN 2.5

/* It steps aside at this many m/s for each metre that it is in the way, up to this fraction of its
 * top speed. Times PLAN_INTERVAL, the first is well below 1, or neighbours would rock each other.
 */
#define STEP_ASIDE_RATE 4.0f
#define MAX_STEP_ASIDE 0.6f

/* How much one that is in a lane also moves along it. Between walls, that is the only way out. */
#define ALONG_LANE 0.6f

static bool is_opposed(const Plan *plan, const Obstacle *other) {
    return glms_vec2_dot(plan->agent->heading, other->agent->heading) < OPPOSED &&
           !in_same_queue(plan, other);
}

/* Of two that make for one point, the nearer is ahead. Both of any two agree on which that is. */
static bool is_behind(const Plan *plan, const Obstacle *other) {
    if (in_same_queue(plan, other)) return queue_lead(plan, other) < 0;
    vec2s between = level_offset(plan->character->motor.position, other->character->motor.position);
    float lead = glms_vec2_dot(between, glms_vec2_add(plan->agent->heading, other->agent->heading));
    return lead != 0 ? lead < 0 : plan->character->motor.id < other->character->motor.id;
}

bool is_follower(const Plan *plan, const Obstacle *other) {
    return other->agent && !other->agent->waiting && !is_opposed(plan, other) &&
           is_behind(plan, other);
}

/* Between two who meet head on: the heavier, and then the lower id. */
static bool goes_first(const World *world, const Character *a, const Character *b) {
    if (claims_bottleneck(a->agent) != claims_bottleneck(b->agent))
        return claims_bottleneck(a->agent);
    float lead = a->motor.params.mass - b->motor.params.mass;
    bool is_first = lead != 0 ? lead > 0 : a->motor.id < b->motor.id;
    bool is_long = glm_max(a->agent->stalled, b->agent->stalled) > STANDOFF;
    return is_long && (int64_t)(world_time(world) / STANDOFF_TURN) % 2 ? !is_first : is_first;
}

/* How many metres of another agent's path this one keeps off. Negative if it need not make way. */
static float lane_owed(const Plan *plan, const Obstacle *other) {
    if (plan->agent->waiting) {
        if (other->agent->waiting) return 0;
        return claims_bottleneck(other->agent) || is_opposed(plan, other) ? CLAIMED_LANE : 0;
    }
    if (!is_opposed(plan, other))
        return is_behind(plan, other) ? -1 : other->agent->waiting ? 0 : QUEUE_LANE;
    float held_up = HELD_UP * plan->top_speed;
    bool is_owed = !other->agent->waiting && glms_vec2_norm2(other->velocity) < held_up * held_up &&
                   goes_first(plan->world, other->character, plan->character);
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
