#include "host/window.h"

#include <stb_image_write.h>

#define WINDOW_TYPE "gait.Window"
#define SUBSYSTEMS (SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER)
#define MAX_SIDE 8192

static void make_current(const Window *window) {
    if (SDL_GL_GetCurrentContext() != window->context)
        SDL_GL_MakeCurrent(window->sdl, window->context);
}

Window *window_check(lua_State *L) {
    Window *window = luaL_checkudata(L, 1, WINDOW_TYPE);
    if (!window->sdl) luaL_error(L, "the window has been closed");
    make_current(window);
    return window;
}

static void measure(Window *window) {
    SDL_GL_GetDrawableSize(window->sdl, &window->width, &window->height);
    canvas_resize(window->canvas, window->width, window->height);
}

static void close_window(Window *window) {
    if (!window->sdl) return;
    /* The collector may do this in the middle of another window's method. */
    SDL_Window *other = SDL_GL_GetCurrentWindow();
    SDL_GLContext other_context = SDL_GL_GetCurrentContext();
    if (window->context) {
        make_current(window);
        composer_destroy(window->composer);
        renderer_destroy(window->renderer);
        canvas_destroy(window->canvas);
        SDL_GL_DeleteContext(window->context);
    }
    SDL_DestroyWindow(window->sdl);
    if (other && other != window->sdl) SDL_GL_MakeCurrent(other, other_context);
    SDL_QuitSubSystem(SUBSYSTEMS);
    *window = (Window){0};
}

static bool create_window(Window *window, const char *title, int width, int height) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* SDL would turn Ctrl+C into an event, which a stuck program never reads. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SUBSYSTEMS) != 0) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    window->sdl =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->sdl) SDL_QuitSubSystem(SUBSYSTEMS);
    return window->sdl;
}

/* Returns NULL, or what went wrong. */
static const char *prepare_drawing(Window *window) {
    window->context = SDL_GL_CreateContext(window->sdl);
    if (!window->context) return SDL_GetError();
    SDL_GL_SetSwapInterval(1);
    /* An input method would take held keys for typing. */
    SDL_StopTextInput();
    window->renderer = renderer_create();
    window->composer = composer_create();
    if (!window->renderer || !window->composer) return "the renderer could not be set up";
    window->canvas = canvas_create(GAIT_FONT);
    if (!window->canvas) return "cannot use the font " GAIT_FONT;
    measure(window);
    return NULL;
}

static int check_side(lua_State *L, int index) {
    lua_Integer side = luaL_checkinteger(L, index);
    luaL_argcheck(L, side >= 1 && side <= MAX_SIDE, index, "out of range");
    return side;
}

static int l_open(lua_State *L) {
    const char *title = luaL_checkstring(L, 1);
    int width = check_side(L, 2), height = check_side(L, 3);
    bool off_screen = lua_toboolean(L, 4);
    Window *window = lua_newuserdatauv(L, sizeof *window, 0);
    *window = (Window){0};
    luaL_setmetatable(L, WINDOW_TYPE);

    if (off_screen) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    const char *fault =
        create_window(window, title, width, height) ? prepare_drawing(window) : SDL_GetError();
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (!fault) return 1;
    lua_pushnil(L);
    lua_pushfstring(L, "cannot draw with OpenGL 3.3: %s", fault);
    close_window(window);
    return 2;
}

static int l_close(lua_State *L) {
    close_window(luaL_checkudata(L, 1, WINDOW_TYPE));
    return 0;
}

static int l_size(lua_State *L) {
    const Window *window = window_check(L);
    lua_pushinteger(L, window->width);
    lua_pushinteger(L, window->height);
    return 2;
}

static int l_refresh_rate(lua_State *L) {
    const Window *window = window_check(L);
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) return 0;
    lua_pushinteger(L, mode.refresh_rate > 0 ? mode.refresh_rate : 60);
    return 1;
}

static int l_present(lua_State *L) {
    Window *window = window_check(L);
    canvas_flush(window->canvas);
    SDL_GL_SwapWindow(window->sdl);
    measure(window);
    return 0;
}

/* Rows of RGB from the bottom, in a userdata left on the stack. */
static unsigned char *read_pixels(lua_State *L, Window *window, SDL_Rect area) {
    unsigned char *pixels = lua_newuserdatauv(L, (size_t)area.w * area.h * 3, 0);
    canvas_flush(window->canvas);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(area.x, window->height - area.y - area.h, area.w, area.h, GL_RGB, GL_UNSIGNED_BYTE,
                 pixels);
    return pixels;
}

static int l_pixel(lua_State *L) {
    Window *window = window_check(L);
    double x = luaL_checknumber(L, 2), y = luaL_checknumber(L, 3);
    luaL_argcheck(L, x >= 0 && x < window->width && y >= 0 && y < window->height, 2,
                  "outside the window");
    const unsigned char *pixel = read_pixels(L, window, (SDL_Rect){x, y, 1, 1});
    for (int i = 0; i < 3; i++) lua_pushinteger(L, pixel[i]);
    return 3;
}

static void push_bytes(void *L, void *bytes, int size) { lua_pushlstring(L, bytes, size); }

static int l_png(lua_State *L) {
    Window *window = window_check(L);
    int width = window->width, height = window->height, row = 3 * width;
    const unsigned char *pixels = read_pixels(L, window, (SDL_Rect){0, 0, width, height});
    if (!stbi_write_png_to_func(push_bytes, L, width, height, 3, pixels + (height - 1) * row, -row))
        return luaL_error(L, "not enough memory");
    return 1;
}

static int l_clock(lua_State *L) {
    lua_pushnumber(L, (double)SDL_GetPerformanceCounter() / SDL_GetPerformanceFrequency());
    return 1;
}

static int l_sleep(lua_State *L) {
    double seconds = luaL_checknumber(L, 1);
    if (seconds > 0) SDL_Delay(fmin(seconds, 3600) * 1000);
    return 0;
}

GAIT_API int luaopen_gait_window(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"close", l_close}, {"__close", l_close},   {"__gc", l_close},
        {"size", l_size},   {"present", l_present}, {"refresh_rate", l_refresh_rate},
        {"pixel", l_pixel}, {"png", l_png},         {0}};
    static const luaL_Reg functions[] = {
        {"open", l_open}, {"clock", l_clock}, {"sleep", l_sleep}, {0}};
    luaL_newmetatable(L, WINDOW_TYPE);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, window_event_methods, 0);
    luaL_setfuncs(L, window_drawing_methods, 0);
    luaL_setfuncs(L, window_world_methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
