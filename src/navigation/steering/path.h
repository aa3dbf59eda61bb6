/* Gives a character a path, and reads the part that is ahead of it. */
#pragma once

#include "navigation/navigation.h"
#include "navigation/steering/level.h"

/* Seconds from one plan to the next. It is about a person's time to react. */
#define PLAN_INTERVAL 0.1f

/* Seconds for which a path is kept before it is called lost. This limits the searches. */
#define MIN_PATH_AGE 0.3f

/* From where it is, through these points. With none, it takes its path away. */
GaitStatus agent_set_path(World *world, Character *character, const Point *points, size_t count);

typedef struct PathAnswer {
    PathOutcome outcome;
    /* The rest is of one that was found. */
    float length; /* metres on the level, links included */
    float beyond; /* the part of that from the first link on */

} PathAnswer;

/* Searches, within the tick's budget, for a path to a point, a body or a character. Until it has
 * found one, the character keeps the path that it had. `costs` is as for navigation_read_costs, and
 * `avoid` is nil or a list of points to keep away from if there is another way. Where the way has
 * links, its path ends at the start of the first, which is described in `link`. That is owned, and
 * must be nil before. */
GaitStatus agent_request_path(World *world, Character *character, const Value *goal,
                              const Value *costs, const Value *avoid, PathAnswer *answer,
                              Value *link);

static inline Corner *agent_corner(const Agent *agent) {
    return &agent->corners.items[agent->next];
}

/* From `position` to the next corner, in metres from `position`. */
static inline Segment agent_leg(const Agent *agent, Point position) {
    return segment_between(glms_vec2_zero(), level_offset(position, agent_corner(agent)->point));
}

static inline bool agent_on_last_leg(const Agent *agent) {
    return agent->next + 1 == agent->corners.count;
}

/* How many corners it has yet to reach. The first is agent_corner. */
static inline size_t agent_corners_ahead(const Agent *agent) {
    return agent && agent->corners.count ? agent->corners.count - agent->next : 0;
}

static inline float agent_metres_left(const Agent *agent, Point position) {
    const Corner *corner = agent_corner(agent);
    return glms_vec2_norm(level_offset(position, corner->point)) + corner->left;
}

#define MAX_LANE_SEGMENTS 6

/* The next stretch of a path. */
typedef struct Lane {
    Segment segments[MAX_LANE_SEGMENTS];
    int count;
} Lane;

/* At most `length` metres of a character's path, in metres from `origin`. */
void lane_of(const Character *character, Point origin, float length, Lane *lane);

/* The segment that comes nearest to a point. */
Segment lane_nearest(const Lane *lane, vec2s point);
