/* The parts of gait.core that work on a world. Each adds to the table on top of the stack. */
#pragma once

#include "script/values/handle.h"

void bind_open_abilities(lua_State *L);
void bind_open_actions(lua_State *L);
void bind_open_animation(lua_State *L);
void bind_open_attach(lua_State *L);
void bind_open_beams(lua_State *L);
void bind_open_body(lua_State *L);
void bind_open_props(lua_State *L);
void bind_open_ragdoll(lua_State *L);
void bind_open_camera(lua_State *L);
void bind_open_casts(lua_State *L);
void bind_open_character(lua_State *L);
void bind_open_events(lua_State *L);
void bind_open_feet(lua_State *L);
void bind_open_ground(lua_State *L);
void bind_open_guarded(lua_State *L);
void bind_open_heading(lua_State *L);
void bind_open_instances(lua_State *L);
void bind_open_members(lua_State *L);
void bind_open_mesh(lua_State *L);
void bind_open_motor(lua_State *L);
void bind_open_navigation(lua_State *L);
void bind_open_steering(lua_State *L);
void bind_open_net(lua_State *L);
void bind_open_parameters(lua_State *L);
void bind_open_players(lua_State *L);
void bind_open_links(lua_State *L);
void bind_open_local_queries(lua_State *L);
void bind_open_scripts(lua_State *L);
void bind_open_shape_lists(lua_State *L);
void bind_open_snapshot(lua_State *L);
void bind_open_targets(lua_State *L);
void bind_open_world(lua_State *L);
