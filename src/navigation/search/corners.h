/* Pulls a string through a corridor of polygons. */
#pragma once

#include "navigation/search/query.h"

/* The way into a polygon: across an edge, or by a link. */
typedef struct Portal {
    Point left, right; /* the same for a link: its end */
    NavPoly *poly;
    const NavLink *link;
} Portal;

typedef struct Corners {
    ARRAY(NavCorner) list;
    ARRAY(NavPoly *) polys; /* for each, the one in which the path goes on from it */
    uint32_t work;          /* polygons that were visited for short cuts */
} Corners;

/* Replaces what `corners` held. False when memory runs out. */
bool corners_find(Corners *corners, const PathQuery *query, const Portal *portals, size_t count);

void corners_free(Corners *corners);
