/* Knows that there is no path without flooding the level for each asker.
 *
 * It remembers sets of polygons that no way leaves, and sets that no way enters. They answer only
 * what a search would have answered, so whether one is remembered changes no result. */
#pragma once

#include "navigation/search/query.h"

#define MAX_CLOSED_SETS 16

typedef struct ClosedSet {
    Map polys;           /* by address */
    bool is_exit_closed; /* no way leaves it; or else none enters */
    /* It holds for these alone. */
    const NavMesh *mesh;
    uint64_t epoch, links_version;
    bool has_links;
    uint32_t forbidden_layers;
} ClosedSet;

/* All zero is empty. */
typedef struct Reach {
    ClosedSet sets[MAX_CLOSED_SETS];
    size_t next; /* to be replaced */
} Reach;

/* Whether a remembered set lies between the query's ends. */
bool reach_rules_out(const Reach *reach, const PathQuery *query);

/* Remembers all the polygons that a search could reach. It takes ownership of `polys`. */
void reach_remember_exhausted(Reach *reach, const PathQuery *query, Map polys);

/* Floods backwards from the end. True if that stops within `max_size`, without the start. It adds
 * the polygons that it has visited to `work`. */
bool reach_is_island(Reach *reach, const PathQuery *query, uint32_t max_size, uint32_t *work);

void reach_free(Reach *reach);
