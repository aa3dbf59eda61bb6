/* SDL's events as Lua values, with controls under the names that input maps use. */
#include "host/window.h"

static int push_control(lua_State *L, const char *kind, const char *name, double value) {
    if (!name || !*name) return 0;
    lua_pushstring(L, kind);
    luaL_Buffer control;
    luaL_buffinit(L, &control);
    luaL_addstring(&control, kind);
    luaL_addchar(&control, ':');
    for (; *name; name++) luaL_addchar(&control, *name == ' ' ? '_' : SDL_tolower(*name));
    luaL_pushresult(&control);
    lua_pushnumber(L, value);
    return 3;
}

static int push_pad(lua_State *L, const char *name, double value, SDL_JoystickID pad) {
    if (!push_control(L, "pad", name, value)) return 0;
    lua_pushinteger(L, pad);
    return 4;
}

static int push_kind(lua_State *L, const char *kind, const double *numbers, int count) {
    lua_pushstring(L, kind);
    for (int i = 0; i < count; i++) lua_pushnumber(L, numbers[i]);
    return 1 + count;
}

static int push_mouse_button(lua_State *L, const SDL_MouseButtonEvent *event) {
    static const char *const names[] = {NULL, "left", "middle", "right", "x1", "x2"};
    if (event->button >= COUNT_OF(names)) return 0;
    return push_control(L, "mouse", names[event->button], event->state);
}

static int push_motion(lua_State *L, const Window *window, const SDL_MouseMotionEvent *event) {
    int points;
    SDL_GetWindowSize(window->sdl, NULL, &points);
    double density = (double)window->height / points;
    return push_kind(L, "motion",
                     (double[]){event->xrel, event->yrel, event->x * density, event->y * density},
                     4);
}

static int push_window_change(lua_State *L, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) return push_kind(L, "focus", NULL, 0);
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) return push_kind(L, "blur", NULL, 0);
    return 0;
}

static int push_pad_added(lua_State *L, int index) {
    if (!SDL_GameControllerOpen(index)) return 0;
    return push_kind(L, "pad_added", (double[]){SDL_JoystickGetDeviceInstanceID(index)}, 1);
}

static int push_pad_removed(lua_State *L, SDL_JoystickID pad) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(pad));
    return push_kind(L, "pad_removed", (double[]){pad}, 1);
}

/* Returns the number of values: none for an event that is of no use. */
static int push_event(lua_State *L, const Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: return push_kind(L, "quit", NULL, 0);
    case SDL_WINDOWEVENT: return push_window_change(L, &event->window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event->key.repeat && !SDL_IsTextInputActive()) return 0;
        return push_control(L, "key", SDL_GetScancodeName(event->key.keysym.scancode),
                            event->key.state);
    case SDL_TEXTINPUT:
        lua_pushliteral(L, "text");
        lua_pushstring(L, event->text.text);
        return 2;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return push_mouse_button(L, &event->button);
    case SDL_MOUSEWHEEL: return push_control(L, "mouse", "wheel", event->wheel.preciseY);
    case SDL_MOUSEMOTION: return push_motion(L, window, &event->motion);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return push_pad(L, SDL_GameControllerGetStringForButton(event->cbutton.button),
                        event->cbutton.state, event->cbutton.which);
    case SDL_CONTROLLERAXISMOTION:
        return push_pad(L, SDL_GameControllerGetStringForAxis(event->caxis.axis),
                        fmax(event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX, -1),
                        event->caxis.which);
    case SDL_CONTROLLERDEVICEADDED: return push_pad_added(L, event->cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return push_pad_removed(L, event->cdevice.which);
    default: return 0;
    }
}

static int l_poll(lua_State *L) {
    const Window *window = window_check(L);
    SDL_Event event;
    int count = 0;
    while (!count && SDL_PollEvent(&event)) count = push_event(L, window, &event);
    return count;
}

static int l_capture_mouse(lua_State *L) {
    window_check(L);
    SDL_SetRelativeMouseMode(lua_toboolean(L, 2));
    return 0;
}

static int l_take_text(lua_State *L) {
    window_check(L);
    (lua_toboolean(L, 2) ? SDL_StartTextInput : SDL_StopTextInput)();
    return 0;
}

const luaL_Reg window_event_methods[] = {
    {"poll", l_poll}, {"capture_mouse", l_capture_mouse}, {"take_text", l_take_text}, {0}};
