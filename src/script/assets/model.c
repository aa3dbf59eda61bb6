#include "script/assets/model.h"

#include "import/floors.h"
#include "import/nodes.h"
#include "script/assets/files.h"
#include "script/assets/open.h"
#include "script/values/values.h"

static const char MODEL[] = "gait.model";

const Model *bind_check_model(lua_State *L, int index) {
    const Model *model = ((ModelHandle *)luaL_checkudata(L, index, MODEL))->model;
    luaL_argcheck(L, model, index, "the model has been released");
    return model;
}

ModelHandle *bind_new_model(lua_State *L) {
    ModelHandle *held = lua_newuserdatauv(L, sizeof(ModelHandle), 0);
    *held = (ModelHandle){.files.from = bind_files(L)};
    luaL_setmetatable(L, MODEL);
    return held;
}

static void push_named_files(lua_State *L, const ModelFiles *files) {
    lua_createtable(L, (int)files->named.count, 0);
    for (size_t i = 0; i < files->named.count; i++) {
        lua_pushstring(L, files->named.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

int bind_load_results(lua_State *L, const ModelHandle *held, const char *message) {
    if (held->model) return 1;
    lua_pushnil(L);
    lua_pushstring(L, message);
    push_named_files(L, &held->files);
    return 3;
}

/* Unchecked: if the module has been loaded again, the metatable is no longer the registered one. */
static int l_release(lua_State *L) {
    ModelHandle *held = lua_touserdata(L, 1);
    model_release(held->model);
    held->model = NULL;
    model_files_free(&held->files);
    return 0;
}

/* release_model(model): at once, since the collector does not know how large it is */
static int l_release_model(lua_State *L) {
    bind_check_model(L, 1);
    return l_release(L);
}

/* load_model(path) -> as bind_load_results */
static int l_load_model(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    char message[1024];
    ModelHandle *held = bind_new_model(L);
    guard_pause(guard_of(L), true);
    model_load(&held->files, path, &held->model, message, sizeof message);
    guard_pause(guard_of(L), false);
    return bind_load_results(L, held, message);
}

/* sample_floors(model) -> points spread over its floors */
static int l_sample_floors(lua_State *L) {
    vec3s points[256];
    size_t count = model_sample_floors(bind_check_model(L, 1), points, COUNT_OF(points));
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        bind_push_vec3(L, points[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* model_files(model) -> the paths of the other files that it names, even of missing ones */
static int l_model_files(lua_State *L) {
    bind_check_model(L, 1);
    push_named_files(L, &((ModelHandle *)lua_touserdata(L, 1))->files);
    return 1;
}

/* model_subset(model, set of node numbers) -> a model of those nodes' own triangles. With an
 * origin, a rotation and a scale after those, it is in that frame. */
static int l_model_subset(lua_State *L) {
    const Model *model = bind_check_model(L, 1);
    size_t count = model->rig.skeleton.count;
    bool has_frame = !lua_isnoneornil(L, 3);
    bool *wanted = lua_newuserdatauv(L, count * sizeof(bool), 0);
    for (size_t i = 0; i < count; i++) {
        wanted[i] = lua_geti(L, 2, (lua_Integer)i + 1) != LUA_TNIL;
        lua_pop(L, 1);
    }
    ModelHandle *subset = bind_new_model(L);
    bind_check_status(L, model_subset(model, wanted, &subset->model), "level");
    if (has_frame)
        model_reframe(subset->model, bind_check_vec3(L, 3, "the origin", GAIT_MAX_COORDINATE),
                      bind_check_quat(L, 4, "the rotation"),
                      (float)bind_check_range(L, 5, "the scale", 1e-6, 1e6));
    return 1;
}

/* describe_nodes(model) -> how many of its joints are in its scene, and their gait.Naming */
static int l_describe_nodes(lua_State *L) {
    static const char *const namings[] = {
        [NAMING_KEPT] = "kept", [NAMING_OBJ] = "obj", [NAMING_OBJ_WITH_MESH] = "obj_with_mesh"};
    const Model *model = bind_check_model(L, 1);
    lua_pushinteger(L, (lua_Integer)(model->rig.skeleton.count - model->nodes_outside_scene));
    lua_pushstring(L, namings[model->naming]);
    return 2;
}

/* place_nodes(model, owners) -> a gait.NodeBounds for each of its joints. `owners` maps the number
 * of a node to that of another, for which its triangles count. */
static int l_place_nodes(lua_State *L) {
    const Model *model = bind_check_model(L, 1);
    size_t count = model->rig.skeleton.count;
    NodeBounds *places = lua_newuserdatauv(L, count * sizeof(NodeBounds), 0);
    int32_t *owners = lua_newuserdatauv(L, count * sizeof(int32_t), 0);
    for (size_t i = 0; i < count; i++) {
        lua_geti(L, 2, (lua_Integer)i + 1);
        lua_Integer owner = luaL_optinteger(L, -1, (lua_Integer)i + 1);
        luaL_argcheck(L, owner >= 1 && owner <= (lua_Integer)count, 2, "no such node");
        owners[i] = (int32_t)owner - 1;
        lua_pop(L, 1);
    }
    bind_check_status(L, model_node_bounds(model, owners, places), "level");
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        const float *q = places[i].rotation;
        lua_createtable(L, 0, 6);
        bind_set_vec3(L, "position", places[i].position);
        bind_set_vec3(L, "center", places[i].center);
        bind_set_vec3(L, "size", places[i].size);
        bind_set_vec3(L, "radii", places[i].radii);
        bind_push_quat(L, (versors){{q[0], q[1], q[2], q[3]}});
        lua_setfield(L, -2, "rotation");
        bind_set_boolean(L, "has_triangles", places[i].has_triangles);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* node_edges(model, set of node numbers) -> for each of those that has loose edges, a list of their
 * ends in the model's frame */
static int l_node_edges(lua_State *L) {
    const Model *model = bind_check_model(L, 1);
    /* A userdata is not aligned for a matrix. */
    size_t size = model->rig.skeleton.count * sizeof(mat4s);
    char *memory = lua_newuserdatauv(L, size + _Alignof(mat4s), 0);
    mat4s *joints = (mat4s *)(memory + (-(uintptr_t)memory & (_Alignof(mat4s) - 1)));
    skeleton_matrices(&model->rig.skeleton, NULL, joints);
    lua_newtable(L);
    for (size_t i = 0; i < model->edges.count; i++, lua_settop(L, 4)) {
        const ModelEdge *edge = &model->edges.items[i];
        if (lua_geti(L, 2, edge->node + 1) == LUA_TNIL) continue;
        if (lua_rawgeti(L, 4, edge->node + 1) == LUA_TNIL) {
            lua_newtable(L);
            lua_pushvalue(L, -1);
            lua_rawseti(L, 4, edge->node + 1);
        }
        for (int end = 0; end < 2; end++) {
            bind_push_vec3(L, transform_point(joints[edge->node], edge->ends[end]));
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
    return 1;
}

void bind_open_model(lua_State *L) {
    static const luaL_Reg functions[] = {{"load_model", l_load_model},
                                         {"model_files", l_model_files},
                                         {"sample_floors", l_sample_floors},
                                         {"model_subset", l_model_subset},
                                         {"describe_nodes", l_describe_nodes},
                                         {"place_nodes", l_place_nodes},
                                         {"release_model", l_release_model},
                                         {"node_edges", l_node_edges},
                                         {NULL, NULL}};
    bind_new_metatable(L, MODEL);
    lua_pushcfunction(L, l_release);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
