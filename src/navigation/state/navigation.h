/* A world's navmeshes, and its other caches. None exists until a character first needs it. */
#pragma once

#include "navigation/search/path.h"

/* What `links` and `steering` keep for a world. */
typedef struct NavigationPart {
    void *data;
    void (*destroy)(void *data); /* called, if set, before the meshes go */
} NavigationPart;

typedef struct Navigation {
    NavigationPart links, steering;
    ARRAY(NavMesh *) meshes;
    struct Search *search;
    bool is_searching;
    CharacterId last_asker; /* these two are for the workbench, which reads only the points */
    NavPath last_path;
    /* The space when the meshes' epochs were last brought up to date. */
    uint64_t revision, motion_count, resting_hash;
    size_t tiles_before_collection; /* how many there may be before unused ones are dropped */
} Navigation;

/* NULL when memory runs out, here and in the next. */
Navigation *navigation_of(World *world);

/* The mesh for a character, ready for queries on the bodies as they are now. `costs` may be NULL.
 */
NavMesh *navigation_mesh(World *world, const Character *character, const NavCosts *costs);

/* Between searches: drops the tiles that have not been used lately, if there are very many. */
void navigation_collect_tiles(Navigation *navigation);

void navigation_destroy(World *world);
