/* Links that are found where abilities say that they might help, and proved by playing them.
 *
 * They are a cache, as the mesh is. A search is given the same candidates whatever has been proved
 * before, and asks for the proof of one only when it would use it. */
#pragma once

#include "navigation/search/search.h"

/* Runs a search with the character's links, between an enter and its leave. */
NavPath links_search(Search *search, Character *character, PathQuery *query);

/* Owned plain data about a link of the last search's path, as scripts get it. */
GaitStatus link_describe(World *world, const NavLink *link, Value *out);

/* Once scripts, mods or the tuning have changed. */
void links_forget(World *world);

typedef void ProvedLinkVisitor(const NavLink *link, bool holds, void *context);

/* For drawing: those that have been played so far for characters like this one. */
void links_visit_proved(World *world, Character *character, ProvedLinkVisitor *visit,
                        void *context);
