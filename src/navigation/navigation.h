/* Finds paths for characters, at once or within each tick's budget. */
#pragma once

#include "navigation/state/navigation.h"

extern const NavigationHooks navigation_hooks;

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
