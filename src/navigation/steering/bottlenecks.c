/* A bottleneck is used in one direction at a time. The agent that came to it first claims it, and
 * those who would meet that one wait. They go on waiting while anyone claims it, so a whole file
 * passes in one turn. Those who go the same way enter in order of their distance from it. */
#include "navigation/steering/bottlenecks.h"

/* Metres of spare room that two need to pass each other. */
#define PASSING_ROOM 0.2f

/* Where two can pass, the mesh must be under this many radii wide to be a bottleneck. There it
 * begins to wait only for so many who are coming the other way, and goes on waiting only for so
 * many. */
#define WIDEST 8.0f
enum { CROWD = 7, END_OF_CROWD = 3 };

/* In metres: how far beyond a bottleneck it keeps its claim, and how far off it heeds another's. */
#define CLAIM_KEPT 1.5f
#define CLAIM_RANGE 8.0f

/* After this many seconds, it waits only for those who came before it. */
#define LONGEST_TURN 15.0f

/* In radii: entrances that are this near to each other are one. */
#define SAME_PLACE 2.5f

/* In radii: the room that a queue leaves before the entrance, so that no arch forms across it, and
 * the lead that each gives to the one before it. */
#define FORECOURT 2.5f
#define SPACING 1.6f

/* Seconds in which it would close any more of a gap than that. */
#define CLOSING_TIME 0.15f

static float single_file_width(const Plan *plan) { return 2 * plan->radius + PASSING_ROOM; }

bool is_single_file(const Plan *plan, const Bottleneck *bottleneck) {
    return bottleneck->width < single_file_width(plan);
}

static vec2s offset_to(const Plan *plan, Point point) {
    return level_offset(plan->character->motor.position, point);
}

/* The cosine between a lane and a passage that it goes through; or zero if it does not. */
static float crossing(const Plan *plan, const Lane *lane, const Bottleneck *bottleneck,
                      Point point) {
    vec2s place = offset_to(plan, point);
    Segment nearest = lane_nearest(lane, place);
    float miss = glms_vec2_norm(segment_offset(nearest, place));
    bool is_behind =
        glms_vec2_dot(place, lane->segments[0].direction) < 0 && glms_vec2_norm(place) <= miss;
    return is_behind || miss > plan->radius + bottleneck->width / 2 + PASSING_ROOM
               ? 0
               : glms_vec2_dot(nearest.direction, bottleneck->direction);
}

static bool leads_into(const Plan *plan, const Lane *lane, const Bottleneck *bottleneck) {
    return crossing(plan, lane, bottleneck, bottleneck->entrance) > -OPPOSED;
}

/* Looks among the walls that it knows. An entrance stays as it was first found, as the order of the
 * queue depends on it. */
static bool see_bottleneck(const Plan *plan, const Lane *lane) {
    Bottleneck *bottleneck = &plan->agent->bottleneck;
    Narrows narrows = {.width = WIDEST * plan->radius};
    float left = plan->range;
    int found = -1;
    for (int i = 0; plan->walls.count > 1 && i < lane->count && left > 0; i++) {
        Segment segment = lane->segments[i];
        segment.length = glm_min(segment.length, left);
        left -= segment.length;
        if (walls_find_narrows(&plan->walls, segment, single_file_width(plan), &narrows)) found = i;
    }
    Point point = point_add(plan->character->motor.position, level_to_vec3(narrows.center));
    if (found < 0 || !point_within(point, GAIT_MAX_COORDINATE)) return false;
    bool is_inside = found == 0 && narrows.distance == 0;
    float reach = SAME_PLACE * plan->radius + plan->top_speed * PLAN_INTERVAL;
    bool is_same = bottleneck->progress &&
                   (is_inside || bottleneck->progress < BOTTLENECK_ENTERED) &&
                   glms_vec2_norm(level_offset(bottleneck->point, point)) < reach &&
                   glms_vec2_dot(bottleneck->direction, narrows.direction) > 0;
    *bottleneck = (Bottleneck){is_inside ? BOTTLENECK_ENTERED : BOTTLENECK_NEAR,
                               is_same ? bottleneck->entrance : point, point, narrows.direction,
                               narrows.width};
    return true;
}

/* One that it cannot see may be just behind it, or far enough ahead to be known only by its queue.
 */
static void find_bottleneck(const Plan *plan, const Lane *lane) {
    Bottleneck *bottleneck = &plan->agent->bottleneck;
    if (see_bottleneck(plan, lane)) return;
    if (bottleneck->progress) {
        vec2s to = offset_to(plan, bottleneck->point);
        bool has_passed = glms_vec2_dot(to, bottleneck->direction) < 0;
        if (has_passed ? glms_vec2_norm(to) < CLAIM_KEPT : leads_into(plan, lane, bottleneck)) {
            bottleneck->progress = has_passed ? BOTTLENECK_ENTERED : BOTTLENECK_FAR;
            return;
        }
    }
    *bottleneck = (Bottleneck){0};
    for (int i = 0; i < plan->obstacles.count; i++) {
        const Agent *other = plan->obstacles.items[i].agent;
        if (!other || !other->bottleneck.progress || !leads_into(plan, lane, &other->bottleneck))
            continue;
        *bottleneck = other->bottleneck;
        bottleneck->point = bottleneck->entrance;
        bottleneck->progress = BOTTLENECK_FAR;
        return;
    }
}

static bool came_first(const Character *a, const Character *b) {
    int64_t first = a->agent->queued_at, second = b->agent->queued_at;
    return first != second ? first < second : a->motor.id < b->motor.id;
}

static bool must_wait(const Plan *plan, const Lane *lane, const Neighbourhood *near) {
    const Agent *agent = plan->agent;
    bool is_patient = agent->waiting && agent->waited < LONGEST_TURN, is_later = false;
    int oncoming = 0;
    for (size_t i = 0; i < near->count; i++) {
        const Character *other = near->items[i];
        const Agent *rival = active_agent(other);
        if (!rival || !claims_bottleneck(rival) ||
            glms_vec2_norm(offset_to(plan, other->motor.position)) > CLAIM_RANGE ||
            crossing(plan, lane, &rival->bottleneck, rival->bottleneck.point) >= OPPOSED)
            continue;
        bool defers = is_patient || came_first(other, plan->character);
        is_later |= defers;
        oncoming++;
        if (defers && is_single_file(plan, &rival->bottleneck)) return true;
    }
    return is_later && oncoming >= (agent->waiting ? END_OF_CROWD : CROWD);
}

bool take_turns(const Plan *plan) {
    Agent *agent = plan->agent;
    Point feet = plan->character->motor.position;
    Lane lane;
    lane_of(plan->character, feet, CLAIM_RANGE, &lane);
    find_bottleneck(plan, &lane);
    if (!agent->bottleneck.progress && !agent->waiting) {
        agent->queued_at = 0, agent->waited = 0;
        return true;
    }
    if (!agent->queued_at) agent->queued_at = plan->character->tick;
    /* Where two can pass, only a crowd at the bottleneck itself matters. */
    const Neighbourhood *near =
        is_single_file(plan, &agent->bottleneck)
            ? characters_near(plan->world, plan->character, feet, CLAIM_RANGE)
            : characters_near(plan->world, plan->character, agent->bottleneck.point,
                              CLAIM_RANGE / 2);
    agent->waiting = near && must_wait(plan, &lane, near);
    return near;
}

bool in_same_queue(const Plan *plan, const Obstacle *other) {
    const Bottleneck *own = &plan->agent->bottleneck, *its = &other->agent->bottleneck;
    float reach = SAME_PLACE * glm_max(plan->radius, other->radius - plan->radius);
    return own->progress && its->progress && glms_vec2_dot(own->direction, its->direction) > 0 &&
           glms_vec2_norm2(level_offset(own->entrance, its->entrance)) < reach * reach;
}

/* Negative once it has entered. */
static float metres_to_entrance(const Character *character) {
    const Bottleneck *bottleneck = &character->agent->bottleneck;
    float metres = glms_vec2_norm(level_offset(character->motor.position, bottleneck->entrance));
    return bottleneck->progress == BOTTLENECK_ENTERED ? -metres : metres;
}

float queue_lead(const Plan *plan, const Obstacle *other) {
    float lead = metres_to_entrance(plan->character) - metres_to_entrance(other->character);
    if (lead != 0) return lead;
    return other->character->motor.id < plan->character->motor.id ? FLT_MIN : -FLT_MIN;
}

float queue_speed(const Plan *plan) {
    const Bottleneck *bottleneck = &plan->agent->bottleneck;
    if (bottleneck->progress != BOTTLENECK_NEAR || !is_single_file(plan, bottleneck))
        return INFINITY;
    const Obstacles *obstacles = &plan->obstacles;
    float spare = INFINITY;
    for (const Obstacle *other = obstacles->items; other < obstacles->items + obstacles->count;
         other++) {
        float lead = other->agent && !other->agent->waiting && in_same_queue(plan, other)
                         ? queue_lead(plan, other)
                         : 0;
        if (lead > 0) spare = glm_min(spare, lead - SPACING * plan->radius);
    }
    float to_forecourt = metres_to_entrance(plan->character) - FORECOURT * plan->radius;
    return glm_max(glm_max(spare, to_forecourt), 0) / CLOSING_TIME;
}
