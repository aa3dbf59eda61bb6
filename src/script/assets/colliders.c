/* Meshes, hulls and height fields from files. Each function takes a gait.MeshFile, which the world
 * keeps as the mesh's source, and gives the mesh's hash, or nil and a message. */
#include "import/colliders.h"

#include "import/heightmap.h"
#include "math/rotation.h"
#include "script/assets/files.h"
#include "script/assets/model.h"
#include "script/assets/open.h"
#include "script/values/encode.h"
#include "script/values/values.h"

enum { AT_SOURCE = 3 };

static double number_in_source(lua_State *L, const char *key) {
    lua_getfield(L, AT_SOURCE, key);
    return bind_check_number(L, lua_gettop(L), key, HEIGHTFIELD_MAX_SIZE);
}

static bool push_from_source(lua_State *L, const char *key) {
    return lua_getfield(L, AT_SOURCE, key) != LUA_TNIL;
}

static void read_nodes(lua_State *L, int list, ModelSelection *selection) {
    luaL_checktype(L, list, LUA_TTABLE);
    size_t count = lua_rawlen(L, list);
    int32_t *nodes = lua_newuserdatauv(L, count * sizeof *nodes, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        nodes[i] = (int32_t)bind_check_range(L, lua_gettop(L), "a node's number", 1,
                                             (double)selection->model->rig.skeleton.count) -
                   1;
        lua_pop(L, 1);
    }
    selection->nodes = nodes, selection->node_count = count;
}

typedef GaitStatus MakeFromModel(const ModelSelection *selection, Mesh **out, Text *error);

static int add_from_model(lua_State *L, MakeFromModel *make) {
    const Binding *binding = bind_check_binding(L, 1);
    ModelSelection selection = {bind_check_model(L, 2), .frame.rotation = ROTATION_NONE,
                                .scale = (float)number_in_source(L, "scale")};
    if (push_from_source(L, "nodes")) read_nodes(L, lua_gettop(L), &selection);
    if (push_from_source(L, "origin"))
        selection.frame.position = bind_check_point(L, lua_gettop(L), "origin");
    if (push_from_source(L, "rotation"))
        selection.frame.rotation = bind_check_quat(L, lua_gettop(L), "rotation");
    Value source = bind_check_plain(L, AT_SOURCE, "a mesh's source");
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = make(&selection, &mesh, world_error(binding->world));
    guard_pause(binding->guard, false);
    return bind_push_new_mesh(L, status, mesh, &source);
}

/* add_model_hull(world, model, source), and add_model_heightfield likewise */
static int l_add_model_hull(lua_State *L) { return add_from_model(L, model_hull); }
static int l_add_model_heightfield(lua_State *L) { return add_from_model(L, model_heightfield); }

/* add_model_mesh(world, model, source), where the model has only the nodes that are wanted */
static int l_add_model_mesh(lua_State *L) {
    const Binding *binding = bind_check_binding(L, 1);
    const Model *model = bind_check_model(L, 2);
    float scale = (float)number_in_source(L, "scale");
    Value source = bind_check_plain(L, AT_SOURCE, "a mesh's source");
    Text *error = world_error(binding->world);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = model_collision_mesh(model, scale, &mesh);
    guard_pause(binding->guard, false);
    if (status == GAIT_BAD_DATA) text_add(error, "it has no triangle with any area");
    return bind_push_new_mesh(L, status, mesh, &source);
}

/* add_heightmap(world, path, source) */
static int l_add_heightmap(lua_State *L) {
    const Binding *binding = bind_check_binding(L, 1);
    const char *path = luaL_checkstring(L, 2);
    float spacing = (float)number_in_source(L, "spacing");
    double height_scale = number_in_source(L, "height_scale");
    Value source = bind_check_plain(L, AT_SOURCE, "a mesh's source");
    const Files *files = bind_files(L);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status =
        heightmap_load(files, path, spacing, height_scale, &mesh, world_error(binding->world));
    guard_pause(binding->guard, false);
    return bind_push_new_mesh(L, status, mesh, &source);
}

void bind_open_colliders(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_model_mesh", l_add_model_mesh},
                                         {"add_model_hull", l_add_model_hull},
                                         {"add_model_heightfield", l_add_model_heightfield},
                                         {"add_heightmap", l_add_heightmap},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
