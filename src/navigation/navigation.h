/* A world's navmeshes and searches. Nothing here exists until a character first needs it. */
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
    /* The space when the meshes' epochs were last brought up to date. */
    uint64_t revision, motion_count, resting_hash;
    size_t tiles_before_collection; /* how many there may be before unused ones are dropped */
} Navigation;

extern const NavigationHooks navigation_hooks;

/* NULL when memory runs out, here and in the next. */
Navigation *navigation_of(World *world);

/* The mesh for a character, ready for queries on the bodies as they are now. `costs` may be NULL.
 */
NavMesh *navigation_mesh(World *world, const Character *character, const NavCosts *costs);

/* From nil, or a table of numbers by layer name. */
GaitStatus navigation_read_costs(World *world, const Value *table, NavCosts *costs);

/* Why there is no path, as scripts are told: "unreachable", "too_far" and so on. */
const char *path_outcome_name(PathOutcome outcome);

/* Both searches are between an enter and its leave.
 *
 * Searches at once, from where the character is. `costs` may be NULL. */
GaitStatus navigation_find_path(World *world, Character *character, Point to, const NavCosts *costs,
                                NavPath *path);

/* The same within the tick's budget. On PATH_WAITING, call again on each tick with the same
 * `ticket`, which is the caller's to save. It is zero before the first call, and is zero again once
 * the request has been served. To give up, stop calling and zero it. */
GaitStatus navigation_request_path(World *world, Character *character, Point to,
                                   const NavCosts *costs, uint32_t *ticket, NavPath *path);
