/* Model files as Lua values. */
#pragma once

#include "import/model.h"

#include <lua.h>

const Model *bind_check_model(lua_State *L, int index);

/* A model as Lua holds it. */
typedef struct ModelHandle {
    Model *model; /* NULL until it is loaded, and once it is released */
    ModelFiles files;
} ModelHandle;

/* Pushes one that is empty, and will own what is put in it. */
ModelHandle *bind_new_model(lua_State *L);

/* The results of loading into the model on top of the stack: it; or else nil, the message, and the
 * files that were named before the failure. */
int bind_load_results(lua_State *L, const ModelHandle *held, const char *message);
