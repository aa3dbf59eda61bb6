/* The edges of the navmesh round an agent, in metres from it. They are walls and ledges alike, with
 * the agent's radius already allowed for. Each has the mesh on its right, and stops only what comes
 * from that side. */
#pragma once

#include "navigation/mesh/navmesh.h"
#include "navigation/steering/level.h"

#define MAX_WALLS 32

typedef struct Walls {
    Segment items[MAX_WALLS];
    int count;
} Walls;

/* There are none for one that is not on the mesh. */
void walls_gather(NavMesh *mesh, Point feet, float range, Walls *walls);

/* Metres to the first that is met in a unit direction; or infinity. */
float walls_cast(const Walls *walls, vec2s direction);

/* What is left of a move once it has been made to slide along them. */
vec2s walls_slide(const Walls *walls, vec2s move);

/* Metres to the nearest; or infinity. */
float walls_distance(const Walls *walls);

typedef struct Narrows {
    float distance;          /* metres along the segment */
    vec2s center, direction; /* of the passage there */
} Narrows;

/* The first place along a segment where those on its two sides are less than `width` apart. */
bool walls_find_narrows(const Walls *walls, Segment segment, float width, Narrows *narrows);
