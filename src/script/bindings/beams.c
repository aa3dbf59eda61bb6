/* Adding beams, and reading where they are drawn. */
#include "world/beams/beams.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/declarations.h"
#include "script/values/values.h"
#include "world/beams/drawn_beams.h"

/* add_beam(world, options) -> a beam, or nil and a message */
static int add_beam(lua_State *L) {
    BodyId id;
    GaitStatus status = beam_add(bind_world_of(L, 1), bind_take_plain(L, 2, "a beam"), &id);
    if (status) return bind_push_refusal(L, status);
    bind_push_body(L, id);
    return 1;
}
ENTRY(add_beam, TAG_WORLD)

/* In a userdata, so that an error leaks none of it. */
typedef struct Reading {
    DrawnBeams beams;
    BeamPoints points;
} Reading;

static int l_free_reading(lua_State *L) {
    Reading *reading = lua_touserdata(L, 1);
    memory_free(reading->beams.items);
    memory_free(reading->points.items);
    return 0;
}

static Reading *new_reading(lua_State *L) {
    Reading *reading = lua_newuserdatauv(L, sizeof *reading, 0);
    *reading = (Reading){0};
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, l_free_reading);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return reading;
}

/* world:drawn_beams() -> a list of { points, width, color }, as of the last tick */
static int l_drawn_beams(lua_State *L) {
    RenderView view = {bind_check_world(L, 1), .alpha = 1};
    if (view.world->callbacks)
        bind_fail(L, "drawn_beams is for a host, and cannot be called from a script's callback");
    Reading *reading = new_reading(L);
    if (!interpolate_beams(&(PreviousTick){0}, &view, &reading->beams))
        bind_check(L, GAIT_NO_MEMORY);
    lua_createtable(L, (int)reading->beams.count, 0);
    for (size_t i = 0; i < reading->beams.count; i++) {
        const DrawnBeam *beam = &reading->beams.items[i];
        reading->points.count = 0;
        if (!beam_trace(beam, beam->frame, &reading->points)) bind_check(L, GAIT_NO_MEMORY);
        lua_createtable(L, 0, 3);
        bind_set_number(L, "width", beam->width);
        bind_set_vec3(L, "color", beam->color);
        lua_createtable(L, (int)reading->points.count, 0);
        for (size_t k = 0; k < reading->points.count; k++) {
            bind_push_point(L, reading->points.items[k]);
            lua_rawseti(L, -2, (lua_Integer)k + 1);
        }
        lua_setfield(L, -2, "points");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void bind_open_beams(lua_State *L) {
    static const luaL_Reg of_worlds[] = {{"drawn_beams", l_drawn_beams}, {NULL, NULL}};
    lua_pushcfunction(L, l_add_beam);
    lua_setfield(L, -2, "add_beam");
    bind_add_members(L, TAG_WORLD, of_worlds, NULL);
    lua_newtable(L);
    bind_add_declarations(L, beam_keys, KIND_COUNT);
    lua_setfield(L, -2, "beam_keys");
}
