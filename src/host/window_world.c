/* Drawing a world. */
#include "host/window.h"
#include "script/assets/model.h"
#include "script/values/handle.h"
#include "script/values/values.h"

static int l_forget_looks(lua_State *L) {
    composer_clear_appearances(window_check(L)->composer);
    return 0;
}

/* Its colour, if it has one, is argument 3. */
static Appearance check_appearance(lua_State *L, uint32_t id, Appearances *looks) {
    Appearance look = {.id = id, .colored = !lua_isnoneornil(L, 3)};
    if (look.colored) look.color = bind_check_vec3(L, 3, "the colour", 1);
    if (!array_reserve(looks, looks->count + 1)) luaL_error(L, "not enough memory");
    return look;
}

static int l_show_body(lua_State *L) {
    Appearances *looks = &window_check(L)->composer->bodies;
    Appearance look = check_appearance(L, bind_check_body(L, 2)->id, looks);
    if (!lua_isnoneornil(L, 4)) {
        look.scale = luaL_checknumber(L, 5);
        look.model = model_retain((Model *)bind_check_model(L, 4));
    }
    looks->items[looks->count++] = look;
    return 0;
}

static int l_show_character(lua_State *L) {
    Appearances *looks = &window_check(L)->composer->characters;
    Appearance look = check_appearance(L, bind_check_character(L, 2)->motor.id, looks);
    looks->items[looks->count++] = look;
    return 0;
}

/* The world is argument 2. From `index` on: a camera or nil, and its pending yaw and pitch. */
static RenderView check_render_view(lua_State *L, int index) {
    return (RenderView){
        .world = bind_check_world(L, 2),
        .viewer = lua_isnoneornil(L, index) ? NULL : bind_check_camera(L, index),
        .pending = {luaL_optnumber(L, index + 1, 0), luaL_optnumber(L, index + 2, 0)}};
}

static int l_remember(lua_State *L) {
    PreviousTick *previous = &window_check(L)->composer->previous;
    return previous_tick_capture(previous, bind_check_world(L, 2))
               ? 0
               : luaL_error(L, "not enough memory");
}

static int l_compose(lua_State *L) {
    Composer *composer = window_check(L)->composer;
    RenderView view = check_render_view(L, 4);
    view.alpha = bind_check_range(L, 3, "alpha", 0, 1);
    view.back = luaL_optnumber(L, 7, 0);
    return compose(composer, &view) ? 0 : luaL_error(L, "not enough memory");
}

static int l_render(lua_State *L) {
    const Window *window = window_check(L);
    canvas_flush(window->canvas);
    if (renderer_draw(window->renderer, &window->composer->draw_list, window->width, window->height,
                      lua_toboolean(L, 2)))
        return 0;
    return luaL_error(L, "cannot draw: memory ran out, or the driver refused a shader");
}

static int l_eye(lua_State *L) {
    const Pose *pose = &window_check(L)->composer->draw_list.eye.pose;
    return bind_push_point(L, pose->position) + bind_push_quat(L, pose->rotation);
}

static int l_drawn_position(lua_State *L) {
    const Composer *composer = window_check(L)->composer;
    const Character *character = bind_check_character(L, 2);
    RenderView view = {.world = bind_world_of(L, 2), .alpha = composer->alpha};
    return bind_push_point(L,
                           interpolate_character(&composer->previous, &view, character).position);
}

const luaL_Reg window_world_methods[] = {{"forget_looks", l_forget_looks},
                                         {"show_body", l_show_body},
                                         {"show_character", l_show_character},
                                         {"remember", l_remember},
                                         {"compose", l_compose},
                                         {"render", l_render},
                                         {"eye", l_eye},
                                         {"drawn_position", l_drawn_position},
                                         {0}};
