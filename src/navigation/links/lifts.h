/* Links by moving platforms. Scripts move those, so where one goes cannot be told from the
 * geometry. Its `surface.stops` may say. Otherwise it is taken to go as far as it can along its
 * velocity, or up and down while it has none. So these follow from the world's state, and are never
 * kept. */
#pragma once

#include "navigation/links/link.h"

typedef struct Lift {
    BodyId body;
    bool is_surveyed;
    Links links;
    ARRAY(const NavPoly *) polys; /* that each of those starts on */
} Lift;

/* For one search. */
typedef struct Lifts {
    ARRAY(Lift) list; /* in order of id */
    float longest;    /* metres, on the level, that any of their links may be */
} Lifts;

/* Into one that is all zero. */
void lifts_gather(const LinkContext *context, Lifts *lifts);

typedef ARRAY(NavLink *) LinkPointers;

/* Adds those that start on a polygon. They last until lifts_clear. */
void lifts_from(const LinkContext *context, const LinkMove *move, const NavPoly *poly, Lifts *lifts,
                LinkPointers *out);

/* Leaves it all zero. */
void lifts_clear(Lifts *lifts);
