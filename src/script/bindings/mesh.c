/* Meshes that scripts give as lists of vertices and triangles, and holding meshes for snapshots. */
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"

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

/* Pushes its hash. */
static void add_mesh(lua_State *L, const vec3s *vertices, size_t vertex_count,
                     const uint32_t *indices, size_t count) {
    const Binding *binding = bind_check_binding(L, 1);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = mesh_create(vertices, vertex_count, indices, count, &mesh);
    guard_pause(binding->guard, false);
    if (status == GAIT_BAD_DATA) bind_fail(L, "the mesh has no triangle with any area");
    bind_check_status(
        L, status == GAIT_OK ? meshes_adopt(&binding->world->meshes, &mesh, &NIL) : status, "mesh");
    lua_pushinteger(L, (lua_Integer)mesh_hash(mesh));
}

static void push_corners(lua_State *L, const vec3s *vertices, const uint32_t *indices,
                         size_t count) {
    luaL_Buffer buffer;
    char *corners = luaL_buffinitsize(L, &buffer, 3 * count * sizeof *vertices);
    for (size_t i = 0; i < 3 * count; i++)
        memcpy(corners + i * sizeof *vertices, &vertices[indices[i]], sizeof *vertices);
    luaL_pushresultsize(&buffer, 3 * count * sizeof *vertices);
}

/* add_mesh(world, vertices, triangles, scale, wants_corners) -> the mesh's hash; and if wanted, a
 * string of its triangles' corners, for add_mesh_of_corners */
static int l_add_mesh(lua_State *L) {
    size_t vertex_count = lua_rawlen(L, 2), count = lua_rawlen(L, 3);
    if (count > MESH_MAX_TRIANGLES || vertex_count > 3 * (size_t)MESH_MAX_TRIANGLES)
        bind_fail(L, "a mesh may have at most %d triangles", MESH_MAX_TRIANGLES);
    double scale = luaL_checknumber(L, 4);
    bool wants_corners = lua_toboolean(L, 5);
    vec3s *vertices = lua_newuserdatauv(L, vertex_count * sizeof *vertices, 0);
    uint32_t *indices = lua_newuserdatauv(L, 3 * count * sizeof *indices, 0);
    read_vertices(L, vertices, vertex_count, scale);
    read_triangles(L, indices, count, vertex_count);
    add_mesh(L, vertices, vertex_count, indices, count);
    if (wants_corners) push_corners(L, vertices, indices, count);
    return 1 + wants_corners;
}

/* add_mesh_of_corners(world, corners) -> the mesh's hash */
static int l_add_mesh_of_corners(lua_State *L) {
    size_t size;
    const char *corners = luaL_checklstring(L, 2, &size);
    size_t count = size / sizeof(vec3s[3]);
    vec3s *vertices = lua_newuserdatauv(L, 3 * count * sizeof *vertices, 0);
    uint32_t *indices = lua_newuserdatauv(L, 3 * count * sizeof *indices, 0);
    memcpy(vertices, corners, 3 * count * sizeof *vertices);
    for (size_t i = 0; i < 3 * count; i++) indices[i] = (uint32_t)i;
    add_mesh(L, vertices, 3 * count, indices, count);
    return 1;
}

/* has_mesh(world, hash) */
static int l_has_mesh(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    return bind_push_boolean(L, meshes_find(&world->meshes, (uint64_t)luaL_checkinteger(L, 2)) !=
                                    NULL);
}

/* meshes_in_use(world) -> a string of 64-bit hashes, of those that a snapshot would now need */
static int l_meshes_in_use(lua_State *L) {
    World *world = bind_check_world(L, 1);
    meshes_sort(&world->meshes);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t i = 0; i < world->meshes.entries.count; i++) {
        const MeshEntry *held = world->meshes.entries.items[i];
        uint64_t hash = mesh_hash(held->mesh);
        if (held->saved_users) luaL_addlstring(&buffer, (const char *)&hash, sizeof hash);
    }
    luaL_pushresult(&buffer);
    return 1;
}

static size_t listed_count(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    return lua_rawlen(L, 2) / sizeof(uint64_t);
}

/* One of those whose hashes are in the string at 2. */
static const MeshEntry *listed_mesh(lua_State *L, const World *world, size_t index) {
    uint64_t hash;
    memcpy(&hash, lua_tostring(L, 2) + index * sizeof hash, sizeof hash);
    const MeshEntry *held = meshes_find(&world->meshes, hash);
    if (!held) bind_fail(L, "the world lacks one of those meshes");
    return held;
}

/* hold_meshes(world, hashes, lender): keeps them until release_meshes. `lender` has them all, and
 * is that world or another. */
static int l_hold_meshes(lua_State *L) {
    World *world = bind_check_world(L, 1);
    const World *lender = bind_check_world(L, 3);
    for (size_t i = 0, count = listed_count(L); i < count; i++) {
        const MeshEntry *held = listed_mesh(L, lender, i);
        Mesh *mesh = held->mesh;
        if (lender != world) {
            mesh_retain(mesh);
            bind_check_status(L, meshes_adopt(&world->meshes, &mesh, &held->source), "mesh");
        }
        meshes_retain(&world->meshes, mesh, false);
    }
    return 0;
}

/* release_meshes(world, hashes). It is an entry, so that those left unused go at once. */
static int release_meshes(lua_State *L) {
    World *world = bind_world_of(L, 1);
    for (size_t i = 0, count = listed_count(L); i < count; i++)
        meshes_release(&world->meshes, listed_mesh(L, world, i)->mesh, false);
    return 0;
}

ENTRY(release_meshes, TAG_WORLD)

void bind_open_mesh(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_mesh", l_add_mesh},
                                         {"add_mesh_of_corners", l_add_mesh_of_corners},
                                         {"has_mesh", l_has_mesh},
                                         {"meshes_in_use", l_meshes_in_use},
                                         {"hold_meshes", l_hold_meshes},
                                         {"release_meshes", l_release_meshes},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
