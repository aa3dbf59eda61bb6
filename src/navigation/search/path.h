/* Finds a path over a navmesh and its links. */
#pragma once

#include "navigation/search/link.h"

/* A place to keep out of if there is another way, such as a door in which someone is standing. */
typedef struct NavAvoided {
    Point center;
    float radius;
} NavAvoided;

/* What a metre on each layer's floors, or in its triggers, is worth. Infinity forbids it. */
typedef struct NavCosts {
    uint32_t layers;    /* those that do not cost 1 */
    float of_layer[32]; /* by the layer's bit; read only for those */
    NavAvoided avoided[MAX_AVOIDED];
    uint32_t avoided_count;
} NavCosts;

typedef struct NavCorner {
    Point point;
    const NavLink *link; /* that leads from here to the next corner; NULL to walk straight there */
} NavCorner;

typedef enum PathOutcome {
    PATH_FOUND,
    PATH_WAITING, /* of a queued request: ask again on the next tick */
    PATH_UNREACHABLE,
    PATH_NO_START,      /* no floor is under the character */
    PATH_NO_END,        /* nor near the destination */
    PATH_TOO_FAR,       /* the search reached its limit */
    PATH_OTHER_GRAVITY, /* the character's is not the world's */
} PathOutcome;

typedef struct NavPath {
    PathOutcome outcome;
    /* From the start to the end, both moved onto the mesh. They last until the next search. */
    const NavCorner *corners;
    size_t count;
    uint32_t work; /* what the search counts as, in polygons visited */
} NavPath;
