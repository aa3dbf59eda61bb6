#include "script/runtime/profiler.h"

#include "collision/triangles.h"
#include "platform/clock.h"
#include "script/runtime/open.h"
#include "script/values/values.h"

/* Metres: how much of an endless cast is shown. */
#define MAX_SHOWN_CAST 1000.0f
/* Of one body. More would only cover the screen. */
#define MAX_SHOWN_TRIANGLES 300

/* Pushes the profiler's function of that name. */
static void push_listener(lua_State *L, const char *name) {
    bind_push_ref(L, REF_PROFILER);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

/* Pops an argument for it. A profiler only watches, so its failure is no one else's. */
static void notify(lua_State *L, const char *name) {
    push_listener(L, name);
    lua_insert(L, -2);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1);
}

Outcome profiler_call(Binding *binding, int arguments, int results, double seconds) {
    lua_State *L = binding->frame.L;
    lua_pushvalue(L, arguments ? -arguments : -1);
    notify(L, "enter");
    double start = clock_now();
    Outcome outcome =
        guard_call(binding->guard, L, arguments, results, binding->frame.refs + 1, seconds);
    double spent = clock_now() - start;
    if (outcome == OUTCOME_INTERRUPTED || !binding->profiled || !lua_checkstack(L, LUA_MINSTACK))
        return outcome;
    lua_pushnumber(L, spent);
    notify(L, "leave");
    return outcome;
}

void profiler_record_cast(lua_State *L, ProfiledCast cast) {
    vec3s span = glms_vec3_scale(cast.direction, fminf(cast.distance, MAX_SHOWN_CAST));
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_listener(L, "cast");
    bind_push_point(L, cast.origin);
    bind_push_point(L, point_add(cast.origin, span));
    lua_pushnumber(L, cast.radius);
    lua_pushboolean(L, cast.found);
    if (cast.box) {
        bind_push_vec3(L, cast.box->half_size);
        bind_push_quat(L, cast.box->rotation);
    }
    lua_call(L, cast.box ? 6 : 4, 0);
}

void profiler_record_sweep(lua_State *L, const Motor *motor, Point from, vec3s direction,
                           float distance, bool found) {
    const Capsule *part = &motor->shape.capsules[0];
    Point center = point_add(from, axes_apply(&motor->axes, part->a));
    profiler_record_cast(L,
                         (ProfiledCast){center, direction, distance, part->radius, .found = found});
}

/* set_profiler(world, listeners or nil) */
static int l_set_profiler(lua_State *L) {
    bind_check_binding(L, 1)->profiled = lua_istable(L, 2);
    lua_settop(L, 2);
    bind_set_ref(L, REF_PROFILER);
    return 0;
}

/* capsules(character) -> a list of { from, to, radius }, in the world */
static int l_capsules(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    lua_newtable(L);
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *part = &motor->shape.capsules[i];
        lua_createtable(L, 3, 0);
        bind_push_point(L, point_add(motor->position, axes_apply(&motor->axes, part->a)));
        bind_push_point(L, point_add(motor->position, axes_apply(&motor->axes, part->b)));
        lua_pushnumber(L, part->radius);
        for (int item = 3; item >= 1; item--) lua_rawseti(L, -1 - item, item);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

typedef struct TriangleList {
    const Pose *pose;
    Point corners[3 * MAX_SHOWN_TRIANGLES];
    int count;
} TriangleList;

static void list_triangle(const vec3s corners[3], uint32_t triangle, void *context) {
    TriangleList *list = context;
    (void)triangle;
    for (int i = 0; i < 3 && list->count < 3 * MAX_SHOWN_TRIANGLES; i++)
        list->corners[list->count++] = pose_to_world(list->pose, point_from_vec3(corners[i]));
}

/* triangles_near(body, point, half_extent) -> three corners for each, in the world */
static int l_triangles_near(lua_State *L) {
    const Body *body = bind_check_body(L, 1);
    vec3s center = vec3_from_point(pose_to_local(&body->pose, bind_check_point(L, 2, "the point")));
    float half_extent = (float)luaL_checknumber(L, 3);
    TriangleList list = {.pose = &body->pose};
    if (body->mesh)
        mesh_visit_triangles(body->mesh, glms_vec3_subs(center, half_extent),
                             glms_vec3_adds(center, half_extent), list_triangle, &list);
    lua_createtable(L, list.count, 0);
    for (int i = 0; i < list.count; i++) {
        bind_push_point(L, list.corners[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void bind_open_profiler(lua_State *L) {
    static const luaL_Reg functions[] = {{"set_profiler", l_set_profiler},
                                         {"capsules", l_capsules},
                                         {"triangles_near", l_triangles_near},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
