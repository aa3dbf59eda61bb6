/* A* over polygons and links. It is Gait's own, as Detour's cannot build tiles or prove links as it
 * goes, and breaks ties by the order in which tiles were added. */
#pragma once

#include "navigation/search/query.h"

/* See TILE_SIZE_IN_POLYS. */
#define MAX_SEARCH_SIZE (1u << 17)

/* The memory that searches use, one at a time. */
typedef struct Search Search;

/* NULL when memory runs out. */
Search *search_create(void);
void search_destroy(Search *search);

/* If memory runs out, the mesh is marked as failed, and the result means nothing. */
NavPath search_run(Search *search, const PathQuery *query);
