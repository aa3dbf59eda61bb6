/* Meshes that scripts give as lists of vertices and triangles. */
#include "script/open.h"
#include "script/values/values.h"
#include "world/objects/meshes.h"

static void read_vertices(lua_State *L, vec3s *vertices, size_t count, double scale) {
    for (size_t i = 0; i < count; i++) {
        Point p;
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        if (!bind_to_point(L, -1, &p) ||
            !(fabs(p.x) + fabs(p.y) + fabs(p.z) <= GAIT_MAX_COORDINATE))
            bind_fail(L, "vertices[%I] must be a finite vector, { x, y, z }", (lua_Integer)i + 1);
        vertices[i] = vec3_from_point((Point){p.x * scale, p.y * scale, p.z * scale});
        lua_pop(L, 1);
    }
}

static void read_triangles(lua_State *L, uint32_t *indices, size_t count, size_t vertex_count) {
    for (size_t i = 0; i < count; i++) {
        bool is_triple =
            lua_rawgeti(L, 3, (lua_Integer)i + 1) == LUA_TTABLE && lua_rawlen(L, -1) == 3;
        for (int corner = 0; corner < 3; corner++) {
            lua_Integer index = 0;
            if (is_triple) {
                if (lua_rawgeti(L, -1, corner + 1) == LUA_TNUMBER) index = lua_tointeger(L, -1);
                lua_pop(L, 1);
            }
            if (index < 1 || (size_t)index > vertex_count)
                bind_fail(L, "triangles[%I] must be three vertex numbers from 1 to %I",
                          (lua_Integer)i + 1, (lua_Integer)vertex_count);
            indices[3 * i + (size_t)corner] = (uint32_t)index - 1;
        }
        lua_pop(L, 1);
    }
}

/* add_mesh(world, vertices, triangles, scale) -> the mesh's hash */
static int l_add_mesh(lua_State *L) {
    const Binding *binding = bind_check_binding(L, 1);
    size_t vertex_count = lua_rawlen(L, 2), count = lua_rawlen(L, 3);
    if (count > MESH_MAX_TRIANGLES || vertex_count > 3 * (size_t)MESH_MAX_TRIANGLES)
        bind_fail(L, "a mesh may have at most %d triangles", MESH_MAX_TRIANGLES);
    double scale = luaL_checknumber(L, 4);
    vec3s *vertices = lua_newuserdatauv(L, vertex_count * sizeof *vertices, 0);
    uint32_t *indices = lua_newuserdatauv(L, 3 * count * sizeof *indices, 0);
    read_vertices(L, vertices, vertex_count, scale);
    read_triangles(L, indices, count, vertex_count);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = mesh_create(vertices, vertex_count, indices, count, &mesh);
    guard_pause(binding->guard, false);
    if (status == GAIT_BAD_DATA) bind_fail(L, "the mesh has no triangle with any area");
    bind_check_status(L, status == GAIT_OK ? meshes_adopt(binding->world, &mesh, &NIL) : status,
                      "mesh");
    lua_pushinteger(L, (lua_Integer)mesh_hash(mesh));
    return 1;
}

/* has_mesh(world, hash) */
static int l_has_mesh(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    return bind_push_boolean(L, meshes_find(world, (uint64_t)luaL_checkinteger(L, 2)) != NULL);
}

void bind_open_mesh(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_mesh", l_add_mesh}, {"has_mesh", l_has_mesh}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
