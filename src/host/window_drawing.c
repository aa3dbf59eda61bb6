/* Flat drawing, and lines and points of the world as the last frame's eye sees them. */
#include "host/font.h"
#include "host/window.h"
#include "script/values/values.h"

static vec2s check_pair(lua_State *L, int index) {
    return (vec2s){{luaL_checknumber(L, index), luaL_checknumber(L, index + 1)}};
}

static int check_size(lua_State *L, int index) {
    lua_Integer size = luaL_checkinteger(L, index);
    luaL_argcheck(L, size >= 1 && size <= FONT_MAX_SIZE, index, "text size out of range");
    return size;
}

static int l_clear(lua_State *L) {
    canvas_flush(window_check(L)->canvas);
    lua_Integer color = luaL_checkinteger(L, 2);
    glClearColor((color >> 24 & 255) / 255.0f, (color >> 16 & 255) / 255.0f,
                 (color >> 8 & 255) / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return 0;
}

static int l_rectangle(lua_State *L) {
    canvas_rectangle(window_check(L)->canvas, check_pair(L, 2), check_pair(L, 4),
                     luaL_optnumber(L, 7, 0), luaL_checkinteger(L, 6));
    return 0;
}

static int l_line(lua_State *L) {
    canvas_line(window_check(L)->canvas, check_pair(L, 2), check_pair(L, 4),
                luaL_optnumber(L, 7, 1), luaL_checkinteger(L, 6));
    return 0;
}

static int l_text(lua_State *L) {
    canvas_text(window_check(L)->canvas, luaL_checkstring(L, 2), check_pair(L, 3), check_size(L, 6),
                luaL_checkinteger(L, 5));
    return 0;
}

static int l_letter_width(lua_State *L) {
    lua_pushnumber(L, canvas_letter_width(window_check(L)->canvas, check_size(L, 2)));
    return 1;
}

/* In clip space, whose w is the distance ahead of the eye. Any place will do, even one past the
 * edge of the world: a frame must not fail for what is drawn in it. */
static vec4s check_place(lua_State *L, const Window *window, int index) {
    const Eye *eye = &window->composer->draw_list.eye;
    Point place;
    luaL_argexpected(L, bind_to_point(L, index, &place), index, "vector");
    vec3s offset = point_offset(eye->pose.position, place);
    return glms_mat4_mulv(eye_matrix(eye, (float)window->width / window->height),
                          glms_vec4(offset, 1));
}

static vec2s to_pixels(const Window *window, vec4s clip) {
    return (vec2s){
        {(1 + clip.x / clip.w) * window->width / 2, (1 - clip.y / clip.w) * window->height / 2}};
}

static int l_project(lua_State *L) {
    const Window *window = window_check(L);
    vec4s clip = check_place(L, window, 2);
    vec2s pixel = to_pixels(window, clip);
    if (!(clip.w >= window->composer->draw_list.eye.near) || !isfinite(pixel.x + pixel.y)) return 0;
    lua_pushnumber(L, pixel.x);
    lua_pushnumber(L, pixel.y);
    lua_pushnumber(L, clip.w);
    return 3;
}

static int l_world_line(lua_State *L) {
    const Window *window = window_check(L);
    vec4s ends[] = {check_place(L, window, 2), check_place(L, window, 3)};
    uint32_t color = luaL_checkinteger(L, 4);
    float near = window->composer->draw_list.eye.near;
    if (ends[0].w < near && ends[1].w < near) return 0;
    for (int i = 0; i < 2; i++)
        if (ends[i].w < near)
            ends[i] =
                glms_vec4_lerp(ends[i], ends[!i], (near - ends[i].w) / (ends[!i].w - ends[i].w));
    canvas_line(window->canvas, to_pixels(window, ends[0]), to_pixels(window, ends[1]),
                luaL_optnumber(L, 5, 1), color);
    return 0;
}

const luaL_Reg window_drawing_methods[] = {{"clear", l_clear},
                                           {"rectangle", l_rectangle},
                                           {"line", l_line},
                                           {"text", l_text},
                                           {"letter_width", l_letter_width},
                                           {"project", l_project},
                                           {"world_line", l_world_line},
                                           {0}};
