/* It joins a group where that keeps the group round. If each stopped at the first that it met,
 * those who come from one side would form a file, back to the door that they came by. */
#include "navigation/steering/gathering.h"

#include "navigation/steering/bottlenecks.h"

/* In radii, a round group of n reaches the first times the root of n, plus the second. That is a
 * little looser than close packing. */
#define GROUP_SPREAD 1.5f
#define GROUP_MARGIN 1.6f

/* In radii: members of a group have less than this between them, and so have a place that it hems
 * in and the nearest member. */
#define GROUP_GAP 2.6f
#define HEMMED_IN 1.3f

/* A group is followed through at most this many members toward the end. */
#define MAX_GROUP_DEPTH 64

/* Seconds of getting no nearer, after which any place beside the group will do. If it is only
 * others who move that hold it up, the place must be within this many times the reach of a round
 * group. */
#define SETTLING_TIME 0.6f
#define JOSTLED_SPREAD 1.3f

/* In radii: further from the end than this, it does not settle in a doorway or round a corner. */
#define NEAR_END 12.0f

static float metres_between(Point a, Point b) { return glms_vec2_norm(level_offset(a, b)); }

/* The one nearest to `end`, of a character and those who stand next to it. */
static const Character *next_toward(const Plan *plan, const Character *from, Point end) {
    Point here = from->motor.position;
    float reach = character_radius(from) + GROUP_GAP * plan->radius;
    const Neighbourhood *near = characters_near(plan->world, plan->character, here, reach);
    const Character *best = from;
    float least = metres_between(here, end);
    for (size_t i = 0; near && i < near->count; i++) {
        const Character *other = near->items[i];
        float metres = metres_between(other->motor.position, end);
        if ((metres < least || (metres == least && other->motor.id < best->motor.id)) &&
            character_stands(other))
            best = other, least = metres;
    }
    return best;
}

/* The metres to spare between the agent, were it on `end`, and the group that an obstacle is in. */
static float room_at_end(const Plan *plan, const Obstacle *obstacle, Point end) {
    float room =
        glms_vec2_distance(obstacle->position, level_offset(plan->character->motor.position, end)) -
        obstacle->radius;
    const Character *member = obstacle->character;
    for (int depth = 0; member && room >= 0 && depth < MAX_GROUP_DEPTH; depth++) {
        const Character *next = next_toward(plan, member, end);
        room = glm_min(room, metres_between(next->motor.position, end) - character_radius(next) -
                                 plan->radius);
        member = next == member ? NULL : next;
    }
    return room;
}

static bool keeps_group_round(const Plan *plan, const Obstacle *obstacle, Point end,
                              float leniency) {
    float metres =
        glms_vec2_distance(obstacle->position, level_offset(plan->character->motor.position, end));
    if (metres < obstacle->radius) return true;
    const Neighbourhood *near = characters_near(plan->world, plan->character, end, metres);
    int members = 0;
    for (size_t i = 0; near && i < near->count; i++) members += character_stands(near->items[i]);
    return metres + obstacle->radius / 2 <
           leniency * (GROUP_SPREAD * sqrtf((float)members) + GROUP_MARGIN) * plan->radius;
}

bool stops_at(const Plan *plan, const Obstacle *obstacle) {
    const Agent *agent = plan->agent;
    if (!obstacle->stands || obstacle->is_ground || !agent->stops) return false;
    Point end = agent->corners.items[agent->corners.count - 1].point;
    bool would_close_door = agent->bottleneck.progress && is_single_file(plan, &agent->bottleneck);
    bool is_near =
        agent_metres_left(agent, plan->character->motor.position) < NEAR_END * plan->radius;
    if (agent->stalled <= SETTLING_TIME ||
        (!is_near && (would_close_door || !agent_on_last_leg(agent))))
        return agent_on_last_leg(agent) && room_at_end(plan, obstacle, end) < 0 &&
               keeps_group_round(plan, obstacle, end, 1);
    return room_at_end(plan, obstacle, end) < HEMMED_IN * plan->radius &&
           (agent->hindrance != HINDRANCE_QUEUE ||
            keeps_group_round(plan, obstacle, end, JOSTLED_SPREAD));
}
