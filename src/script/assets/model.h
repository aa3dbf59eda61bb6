/* Model files as Lua values. */
#pragma once

#include "import/model.h"

#include <lua.h>

const Model *bind_check_model(lua_State *L, int index);

/* A model as Lua holds it. */
typedef struct HeldModel {
    Model *model; /* NULL until it is loaded, and once it is released */
    ModelFiles files;
} HeldModel;

/* Pushes one that is empty, and will own what is put in it. */
HeldModel *bind_new_model(lua_State *L);

/* The results of loading into the model on top of the stack: it; or else nil, the message, and the
 * files that were named before the failure. */
int bind_load_results(lua_State *L, const HeldModel *held, const char *message);
