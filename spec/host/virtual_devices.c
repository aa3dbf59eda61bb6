/* A Lua module of devices that are not there, seen through SDL as real ones would be. */
#include "gait/types.h"

#include <SDL.h>
#include <lauxlib.h>

/* plug_pad() -> its id */
static int l_plug_pad(lua_State *L) {
    /* A window that is off screen never has the focus. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    if (index < 0) return luaL_error(L, "%s", SDL_GetError());
    lua_pushinteger(L, SDL_JoystickGetDeviceInstanceID(index));
    return 1;
}

/* unplug_pad(id) */
static int l_unplug_pad(lua_State *L) {
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == luaL_checkinteger(L, 1) &&
            SDL_JoystickDetachVirtual(index) == 0)
            return 0;
    return luaL_error(L, "no such pad");
}

/* set_pad(id, control, raw value), once the host has opened it */
static int l_set_pad(lua_State *L) {
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(luaL_checkinteger(L, 1));
    const char *name = luaL_checkstring(L, 2);
    int value = luaL_checkinteger(L, 3), axis = SDL_GameControllerGetAxisFromString(name);
    int status =
        axis >= 0
            ? SDL_JoystickSetVirtualAxis(pad, axis, value)
            : SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name), value);
    return status == 0 ? 0 : luaL_error(L, "%s", SDL_GetError());
}

/* key(SDL's name for it, down, repeated) */
static int l_key(lua_State *L) {
    bool down = lua_toboolean(L, 2);
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down,
                               .repeat = lua_toboolean(L, 3),
                               .keysym.scancode = SDL_GetScancodeFromName(luaL_checkstring(L, 1))}};
    SDL_PushEvent(&event);
    return 0;
}

GAIT_API int luaopen_spec_virtual_devices(lua_State *L) {
    static const luaL_Reg functions[] = {{"plug_pad", l_plug_pad},
                                         {"unplug_pad", l_unplug_pad},
                                         {"set_pad", l_set_pad},
                                         {"key", l_key},
                                         {0}};
    luaL_newlib(L, functions);
    return 1;
}
