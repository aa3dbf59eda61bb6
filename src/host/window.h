/* The Lua module `gait.window`, which lua/gait/types/window.lua describes. It is loaded only by
 * what draws, so nothing else pays for SDL or OpenGL. */
#pragma once

#include "host/canvas.h"
#include "host/composer.h"
#include "host/renderer.h"

#include <SDL.h>
#include <lauxlib.h>

typedef struct Window {
    SDL_Window *sdl; /* NULL once closed */
    SDL_GLContext context;
    int width, height; /* pixels */
    Canvas *canvas;
    Renderer *renderer;
    Composer *composer;
} Window;

/* The open window that a method was called on, with its OpenGL context made current. */
Window *window_check(lua_State *L);

extern const luaL_Reg window_event_methods[], window_drawing_methods[], window_world_methods[];
