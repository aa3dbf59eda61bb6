/* The `self` of an instance. It holds the declared state directly, and shows the parameters through
 * its metatable. Instances that have only their preset's values share one metatable.
 *
 * `character` is NULL for the scene's instance. All but the last two may raise. */
#pragma once

#include "script/values/handle.h"

/* The items of the metatable, which the library reads too. */
enum { SELF_WORLD = 1, SELF_SCRIPT, SELF_NAME, SELF_IS_OWN };

/* It is made if need be. */
void bind_push_self(lua_State *L, Character *character, Instance *instance);
/* The same for `character.shared`. */
void bind_push_shared(lua_State *L, Character *character);

/* Brings the parameters that it shows up to date. */
void self_refresh(lua_State *L, Character *character, Instance *instance);
/* Stashes it with its character's handle for as long as a program holds it, for a restore that
 * brings the instance back. */
void self_stash(lua_State *L, const Character *character, const Instance *instance);
/* Returns each instance that has no `self` the one that was stashed for it, if there is one. */
void self_unstash_all(lua_State *L, Character *character);

/* The script that a record of the library's stands for. */
Script *bind_check_script(lua_State *L, int index);

typedef struct SelfOwner {
    Character *character;
    Instance *instance; /* NULL if it is no longer in use */
} SelfOwner;

/* Of the `self` at an index, which is of the world at 1. */
SelfOwner bind_find_self(lua_State *L, int index);
/* The same, for one that has to be in use. */
SelfOwner bind_check_self(lua_State *L, int index);

/* If argument 1 is a `self`, puts its world in front of it. */
bool bind_insert_world(lua_State *L);

void self_release(lua_State *L, Instance *instance);
