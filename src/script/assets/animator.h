/* Animators, built for one rig in one world, as Lua values. */
#pragma once

#include "animation/animator/animator.h"
#include "import/model.h"

#include <lua.h>

typedef struct BoundAnimator {
    Animator animator;
    Model *model; /* holds a reference */
} BoundAnimator;

const BoundAnimator *bind_check_animator(lua_State *L, int index);
