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

/* How many times a move can be made before it meets one; or infinity. */
float walls_cast(const Walls *walls, vec2s move);

/* What is left of a move once it has been made to slide along them. */
vec2s walls_slide(const Walls *walls, vec2s move);

/* Metres to the nearest; or infinity. */
float walls_distance(const Walls *walls);

typedef struct Narrows {
    float width;             /* metres between the walls on the two sides */
    float distance;          /* metres along the segment */
    vec2s center, direction; /* of the passage there */
} Narrows;

/* Replaces `narrows` with the narrowest place along a segment, if that is narrower. It looks no
 * further than the first that is under `enough` metres wide. */
bool walls_find_narrows(const Walls *walls, Segment segment, float enough, Narrows *narrows);
