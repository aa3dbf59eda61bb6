#include "script/open.h"

#include "script/assets/open.h"
#include "script/bindings/open.h"
#include "script/runtime/open.h"
#include "script/sandbox/open.h"
#include "script/values/open.h"

int luaopen_gait_core(lua_State *L) {
    lua_newtable(L);
    lua_pushliteral(L, GAIT_VERSION);
    lua_setfield(L, -2, "version");
    bind_open_errors(L);
    bind_open_guard(L);
    bind_open_float_mode(L);
    bind_open_encode(L);
    bind_open_decode(L);
    bind_open_declarations(L);
    bind_open_members(L);
    bind_open_guarded(L);
    bind_open_profiler(L);
    bind_open_vec(L);
    bind_open_spline(L);
    bind_open_maths(L);
    bind_open_keys(L);
    bind_open_files(L);
    bind_open_atomic_file(L);
    bind_open_world(L);
    bind_open_scripts(L);
    bind_open_instances(L);
    bind_open_events(L);
    bind_open_snapshot(L);
    bind_open_net(L);
    bind_open_body(L);
    bind_open_props(L);
    bind_open_beams(L);
    bind_open_ragdoll(L);
    bind_open_mesh(L);
    bind_open_shape_lists(L);
    bind_open_model(L);
    bind_open_colliders(L);
    bind_open_casts(L);
    bind_open_character(L);
    bind_open_heading(L);
    bind_open_motor(L);
    bind_open_attach(L);
    bind_open_targets(L);
    bind_open_navigation(L);
    bind_open_steering(L);
    bind_open_ground(L);
    bind_open_local_queries(L);
    bind_open_actions(L);
    bind_open_players(L);
    bind_open_abilities(L);
    bind_open_camera(L);
    bind_open_parameters(L);
    bind_open_rig(L);
    bind_open_animator(L);
    bind_open_animation(L);
    bind_open_feet(L);
    bind_open_links(L);
    return 1;
}
