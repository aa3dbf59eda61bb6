/* The characters and the loose bodies round an agent, as discs on the level. */
#pragma once

#include "navigation/navigation.h"
#include "navigation/steering/level.h"

#define MAX_OBSTACLES 32

typedef struct Obstacle {
    vec2s position; /* metres from the agent */
    vec2s velocity;
    float radius;               /* with the agent's own */
    float distance;             /* to its centre */
    const Character *character; /* NULL for a body, or a place on the ground */
    const Agent *agent;         /* NULL unless it is following a path */
    bool stands;                /* it is neither moving nor following a path */
    bool is_ground;
} Obstacle;

typedef struct Obstacles {
    Obstacle items[MAX_OBSTACLES];
    int count;
} Obstacles;

/* NULL unless it is following a path. */
static inline const Agent *active_agent(const Character *character) {
    const Agent *agent = character->agent;
    return agent && agent->corners.count && character->tick - agent->followed_at <= 1 ? agent
                                                                                      : NULL;
}

/* Whether it is neither moving nor following a path. */
bool character_stands(const Character *character);

typedef ARRAY(const Character *) Neighbourhood;

/* The characters that this one would collide with, of those that are about as high as `center` and
 * reach to within `range` of it. They are in no fixed order, and last until the next call. NULL
 * when memory runs out. */
const Neighbourhood *characters_near(World *world, const Character *character, Point center,
                                     float range);

/* Of those within `range` of a place that is given from the agent: the nearest to the agent, in
 * order of distance and then of id. False when memory runs out. */
bool obstacles_gather(World *world, const NavMesh *mesh, const Character *character, vec2s center,
                      float range, Obstacles *obstacles);
