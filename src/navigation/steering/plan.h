/* What the stages of one agent's plan work on. */
#pragma once

#include "navigation/steering/obstacles.h"
#include "navigation/steering/path.h"
#include "navigation/steering/walls.h"

/* One that goes at less than this fraction of the agent's top speed is held up. */
#define HELD_UP 0.3f

typedef struct Plan {
    World *world;
    const Character *character;
    Agent *agent;
    float radius;
    float speed;          /* m/s that it would go at alone */
    float top_speed;      /* on a straight */
    float range;          /* metres within which it knows the walls and the obstacles */
    Segment leg;          /* from the agent to the corner that it is making for */
    bool passes_standing; /* what it is going round is not a jam */
    Walls walls;
    Obstacles obstacles;
} Plan;
