/* Hulls and height fields that scripts give as lists, and the same as strings of floats, for
 * recordings. Each function that adds one gives its hash, or nil and a message. */
#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "script/bindings/open.h"
#include "script/values/values.h"

#include <float.h>

static int refuse(lua_State *L, const char *format, ...) {
    va_list values;
    va_start(values, format);
    lua_pushnil(L);
    lua_pushvfstring(L, format, values);
    va_end(values);
    return 2;
}

static int add_hull(lua_State *L, const vec3s *points, size_t count) {
    const Binding *binding = bind_check_binding(L, 1);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = hull_create(points, count, &mesh, world_error(binding->world));
    guard_pause(binding->guard, false);
    return bind_push_new_mesh(L, status, mesh, &NIL);
}

static int add_heightfield(lua_State *L, const HeightfieldDef *def) {
    const Binding *binding = bind_check_binding(L, 1);
    Mesh *mesh = NULL;
    guard_pause(binding->guard, true);
    GaitStatus status = heightfield_create(def, &mesh, world_error(binding->world));
    guard_pause(binding->guard, false);
    return bind_push_new_mesh(L, status, mesh, &NIL);
}

/* add_hull(world, points, scale) */
static int l_add_hull(lua_State *L) {
    size_t count = lua_rawlen(L, 2);
    double scale = luaL_checknumber(L, 3);
    if (count > HULL_MAX_POINTS)
        return refuse(L, "a hull may have at most %d points, not %I", HULL_MAX_POINTS,
                      (lua_Integer)count);
    vec3s *points = lua_newuserdatauv(L, count * sizeof *points, 0);
    for (size_t i = 0; i < count; i++) {
        Point p;
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        if (!bind_to_point(L, -1, &p) || !point_within(p, GAIT_MAX_COORDINATE))
            return refuse(L, "points[%I] must be a finite vector, { x, y, z }", (lua_Integer)i + 1);
        points[i] = vec3_from_point((Point){p.x * scale, p.y * scale, p.z * scale});
        lua_pop(L, 1);
    }
    return add_hull(L, points, count);
}

/* Pushes a block with room for the samples. */
static void push_samples(lua_State *L, size_t count, float **heights, bool **holes) {
    *heights = lua_newuserdatauv(L, count * (sizeof(float) + sizeof(bool)), 0);
    *holes = (bool *)(*heights + count);
}

/* From the list at an index. Returns 0, or the place from 1 of the first that will not do. */
static size_t read_heights(lua_State *L, int list, size_t count, double scale, float *heights,
                           bool *holes) {
    for (size_t i = 0; i < count; i++) {
        int type = lua_rawgeti(L, list, (lua_Integer)i + 1);
        double height = type == LUA_TNUMBER ? lua_tonumber(L, -1) * scale : 0;
        holes[i] = type == LUA_TBOOLEAN && !lua_toboolean(L, -1);
        lua_pop(L, 1);
        if (!holes[i] && !(type == LUA_TNUMBER && fabs(height) <= FLT_MAX)) return i + 1;
        heights[i] = (float)height;
    }
    return 0;
}

#define BAD_HEIGHT " must be a finite number, or false for a hole"

/* add_heightfield(world, heights, columns, spacing, height_scale). The heights are one list, or a
 * list of rows. */
static int l_add_heightfield(lua_State *L) {
    size_t length = lua_rawlen(L, 2), columns = (size_t)luaL_checkinteger(L, 3);
    HeightfieldDef def = {.columns = columns, .spacing = (float)luaL_checknumber(L, 4)};
    double scale = luaL_checknumber(L, 5);
    bool has_rows = lua_rawgeti(L, 2, 1) == LUA_TTABLE;
    if (columns > HEIGHTFIELD_MAX_SIDE || length > HEIGHTFIELD_MAX_SIDE * (has_rows ? 1 : columns))
        return refuse(L, "a height field may have at most %d rows, and as many columns",
                      HEIGHTFIELD_MAX_SIDE);
    float *heights;
    bool *holes;
    def.count = has_rows ? length * columns : length;
    push_samples(L, def.count, &heights, &holes);
    size_t bad = has_rows ? 0 : read_heights(L, 2, length, scale, heights, holes);
    if (bad) return refuse(L, "heights[%I]" BAD_HEIGHT, (lua_Integer)bad);
    for (size_t row = 0; has_rows && row < length; row++) {
        lua_Integer number = (lua_Integer)row + 1;
        if (lua_rawgeti(L, 2, number) != LUA_TTABLE || lua_rawlen(L, -1) != columns)
            return refuse(L, "the rows are ragged: heights[%I] must be a list of %I heights",
                          number, (lua_Integer)columns);
        bad = read_heights(L, lua_gettop(L), columns, scale, heights + row * columns,
                           holes + row * columns);
        if (bad) return refuse(L, "heights[%I][%I]" BAD_HEIGHT, number, (lua_Integer)bad);
        lua_pop(L, 1);
    }
    def.heights = heights, def.holes = holes;
    return add_heightfield(L, &def);
}

/* floats_of_mesh(world, hash) -> a hull's points; or a height field's heights, with NaN for a hole,
 * and then its columns and spacing */
static int l_floats_of_mesh(lua_State *L) {
    const MeshEntry *entry =
        meshes_find(&bind_check_world(L, 1)->meshes, (uint64_t)luaL_checkinteger(L, 2));
    luaL_argcheck(L, entry && mesh_kind(entry->mesh) != MESH_TRIANGLES, 2, "no such mesh");
    if (mesh_kind(entry->mesh) == MESH_HULL) {
        size_t count;
        const vec3s *points = hull_points(entry->mesh, &count);
        lua_pushlstring(L, (const char *)points, count * sizeof *points);
        return 1;
    }
    const HeightGrid *grid = heightfield_grid(entry->mesh);
    lua_pushlstring(L, (const char *)grid->heights, sizeof(float) * grid->columns * grid->rows);
    lua_pushinteger(L, grid->columns);
    lua_pushnumber(L, grid->spacing);
    return 3;
}

/* add_mesh_of_floats(world, ...), with what floats_of_mesh gives */
static int l_add_mesh_of_floats(lua_State *L) {
    size_t size;
    const char *floats = luaL_checklstring(L, 2, &size);
    bool is_hull = lua_isnoneornil(L, 3);
    HeightfieldDef def = {.count = size / sizeof(float),
                          .columns = (size_t)luaL_optinteger(L, 3, 0),
                          .spacing = (float)luaL_optnumber(L, 4, 0)};
    float *numbers;
    bool *holes;
    push_samples(L, def.count, &numbers, &holes);
    memcpy(numbers, floats, def.count * sizeof(float));
    if (is_hull) return add_hull(L, (const vec3s *)numbers, size / sizeof(vec3s));
    for (size_t i = 0; i < def.count; i++) holes[i] = isnan(numbers[i]);
    def.heights = numbers, def.holes = holes;
    return add_heightfield(L, &def);
}

void bind_open_shape_lists(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_hull", l_add_hull},
                                         {"add_heightfield", l_add_heightfield},
                                         {"floats_of_mesh", l_floats_of_mesh},
                                         {"add_mesh_of_floats", l_add_mesh_of_floats},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
