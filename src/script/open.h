/* The parts of the module gait.core. Each adds to the table on top of the stack. */
#pragma once

#include "script/values/handle.h"

void bind_open_abilities(lua_State *L);
void bind_open_actions(lua_State *L);
void bind_open_animation(lua_State *L);
void bind_open_animator(lua_State *L);
void bind_open_attach(lua_State *L);
void bind_open_body(lua_State *L);
void bind_open_camera(lua_State *L);
void bind_open_casts(lua_State *L);
void bind_open_character(lua_State *L);
void bind_open_declarations(lua_State *L);
void bind_open_decode(lua_State *L);
void bind_open_encode(lua_State *L);
void bind_open_events(lua_State *L);
void bind_open_files(lua_State *L);
void bind_open_float_mode(lua_State *L);
void bind_open_ground(lua_State *L);
void bind_open_guarded(lua_State *L);
void bind_open_heading(lua_State *L);
void bind_open_instances(lua_State *L);
void bind_open_keys(lua_State *L);
void bind_open_maths(lua_State *L);
void bind_open_members(lua_State *L);
void bind_open_mesh(lua_State *L);
void bind_open_model(lua_State *L);
void bind_open_motor(lua_State *L);
void bind_open_output(lua_State *L);
void bind_open_parameters(lua_State *L);
void bind_open_players(lua_State *L);
void bind_open_probe(lua_State *L);
void bind_open_reach(lua_State *L);
void bind_open_rig(lua_State *L);
void bind_open_scripts(lua_State *L);
void bind_open_snapshot(lua_State *L);
void bind_open_vec(lua_State *L);
void bind_open_world(lua_State *L);

GAIT_API int luaopen_gait_core(lua_State *L);
