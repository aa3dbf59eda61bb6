/* What a search knows of the ways between polygons other than walking. */
#pragma once

#include "navigation/mesh/navmesh.h"

/* One way only. Whoever finds links may put this first in a larger struct. */
typedef struct NavLink {
    Point start, end;  /* both on the mesh */
    float cost;        /* metres of walking that it is worth; no less than its length */
    const char *name;  /* such as "jump" */
    NavPoly *end_poly; /* the search's cache, with the next; zero both at first */
    uint64_t end_stamp;
} NavLink;

/* The links of one kind of character on one mesh. Like the mesh, they are a pure function of the
 * world's state. The functions may build tiles, but must not search. */
typedef struct NavLinkSource NavLinkSource;
struct NavLinkSource {
    /* Links are tried lazily, one kind of move at a time. Each link of a move costs at least its
     * length and that move's penalty. The penalties are in rising order. */
    int move_count;
    const float *penalties;
    /* Those that may lead from a polygon. They keep their addresses until the search has ended. */
    NavLink *const *(*from_poly)(NavLinkSource *, NavPoly *, int move, size_t *count);
    /* Whether one really does. It is asked only of a link that the search is about to take. */
    bool (*holds)(NavLinkSource *, NavLink *);
    /* No link's ends are further apart than this, horizontally. It may be infinite. */
    float longest;
    /* Differs between sources, and changes whenever its links may have changed within one epoch of
     * the mesh. */
    uint64_t version;
};
