// DetourCrowd on a Recast mesh, with the settings of Recast's own demo.
extern "C" {
#include "../engine.h"
}

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <vector>

namespace {

// Gait's default character.
constexpr float RADIUS = 0.35f, HEIGHT = 1.8f, STEP = 0.35f, SLOPE = 50, SPEED = 4;
// Half the radius, as Recast advises.
constexpr float CELL = RADIUS / 2, CELL_HEIGHT = CELL / 2;
constexpr int CORNERS = 6;

template <typename T, void (*release)(T *)> struct Release {
    void operator()(T *object) const { release(object); }
};
template <typename T, void (*release)(T *)> using Owned = std::unique_ptr<T, Release<T, release>>;

struct Simulation {
    Owned<dtNavMesh, dtFreeNavMesh> mesh{dtAllocNavMesh()};
    Owned<dtCrowd, dtFreeCrowd> crowd{dtAllocCrowd()};
};

bool build_polygons(const Triangles &triangles, rcPolyMesh &polygons, rcPolyMeshDetail &detail) {
    const int height = int(std::ceil(HEIGHT / CELL_HEIGHT)), climb = int(STEP / CELL_HEIGHT);
    const int vertex_count = int(triangles.vertex_count), count = int(triangles.count);
    const int *indices = reinterpret_cast<const int *>(triangles.indices);
    rcContext context(false);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(triangles.vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, CELL, &columns, &rows);
    Owned<rcHeightfield, rcFreeHeightField> solid(rcAllocHeightfield());
    Owned<rcCompactHeightfield, rcFreeCompactHeightfield> open(rcAllocCompactHeightfield());
    Owned<rcContourSet, rcFreeContourSet> contours(rcAllocContourSet());
    std::vector<unsigned char> areas(triangles.count);
    rcMarkWalkableTriangles(&context, SLOPE, triangles.vertices, vertex_count, indices, count,
                            areas.data());
    if (!rcCreateHeightfield(&context, *solid, columns, rows, low, high, CELL, CELL_HEIGHT) ||
        !rcRasterizeTriangles(&context, triangles.vertices, vertex_count, indices, areas.data(),
                              count, *solid, climb))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    return rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
           rcErodeWalkableArea(&context, int(std::ceil(RADIUS / CELL)), *open) &&
           rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20) &&
           rcBuildContours(&context, *open, 1.3f, int(12 / CELL), *contours) &&
           rcBuildPolyMesh(&context, *contours, CORNERS, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, *open, 6 * CELL, CELL_HEIGHT, detail);
}

bool build_mesh(const Triangles &triangles, dtNavMesh &mesh) {
    Owned<rcPolyMesh, rcFreePolyMesh> polygons(rcAllocPolyMesh());
    Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> detail(rcAllocPolyMeshDetail());
    if (!build_polygons(triangles, *polygons, *detail)) return false;
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons->verts, params.vertCount = polygons->nverts;
    params.polys = polygons->polys, params.polyCount = polygons->npolys, params.nvp = CORNERS;
    params.polyAreas = polygons->areas, params.polyFlags = polygons->flags;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts, params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris, params.detailTriCount = detail->ntris;
    params.walkableHeight = HEIGHT, params.walkableRadius = RADIUS, params.walkableClimb = STEP;
    params.cs = CELL, params.ch = CELL_HEIGHT, params.buildBvTree = true;
    dtVcopy(params.bmin, polygons->bmin);
    dtVcopy(params.bmax, polygons->bmax);
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

dtCrowd &crowd_at(lua_State *L) {
    return *static_cast<Simulation *>(luaL_checkudata(L, 1, "detour"))->crowd;
}

void point_at(lua_State *L, int index, float point[3]) {
    for (int i = 0; i < 3; i++) point[i] = float(luaL_checknumber(L, index + i));
}

int l_destroy(lua_State *L) {
    static_cast<Simulation *>(lua_touserdata(L, 1))->~Simulation();
    return 0;
}

// crowd(vertices, indices, capacity, divisions, rings, depth): the last three are of its sampling
int l_crowd(lua_State *L) {
    Triangles triangles = triangles_at(L, 1);
    auto *simulation = new (lua_newuserdatauv(L, sizeof(Simulation), 0)) Simulation;
    luaL_setmetatable(L, "detour");
    dtCrowd &crowd = *simulation->crowd;
    if (!build_mesh(triangles, *simulation->mesh) ||
        !crowd.init(int(luaL_checkinteger(L, 3)), RADIUS, simulation->mesh.get()))
        return luaL_error(L, "Recast could not build the level's mesh");
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = uint8_t(luaL_checkinteger(L, 4));
    avoidance.adaptiveRings = uint8_t(luaL_checkinteger(L, 5));
    avoidance.adaptiveDepth = uint8_t(luaL_checkinteger(L, 6));
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    return 1;
}

// add(crowd, x, y, z) -> the agent's number
int l_add(lua_State *L) {
    dtCrowdAgentParams params{};
    params.radius = RADIUS, params.height = HEIGHT;
    params.maxSpeed = SPEED, params.maxAcceleration = 8;
    params.collisionQueryRange = 12 * RADIUS, params.pathOptimizationRange = 30 * RADIUS;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
    float position[3];
    point_at(L, 2, position);
    lua_pushinteger(L, crowd_at(L).addAgent(position, &params));
    return 1;
}

// send(crowd, number, x, y, z) -> whether that is on the mesh
int l_send(lua_State *L) {
    dtCrowd &crowd = crowd_at(L);
    float wanted[3], place[3];
    dtPolyRef polygon = 0;
    point_at(L, 3, wanted);
    crowd.getNavMeshQuery()->findNearestPoly(wanted, crowd.getQueryExtents(), crowd.getFilter(0),
                                             &polygon, place);
    lua_pushboolean(L, crowd.requestMoveTarget(int(luaL_checkinteger(L, 2)), polygon, place));
    return 1;
}

// position(crowd, number) -> x, y, z
int l_position(lua_State *L) {
    const dtCrowdAgent *agent = crowd_at(L).getAgent(int(luaL_checkinteger(L, 2)));
    for (float coordinate : agent->npos) lua_pushnumber(L, coordinate);
    return 3;
}

// step(crowd, ticks, dt)
int l_step(lua_State *L) {
    dtCrowd &crowd = crowd_at(L);
    float dt = float(luaL_checknumber(L, 3));
    for (lua_Integer left = luaL_checkinteger(L, 2); left > 0; left--) crowd.update(dt, nullptr);
    return 0;
}

} // namespace

extern "C" int luaopen_detour_driver(lua_State *L) {
    static const luaL_Reg functions[] = {{"crowd", l_crowd}, {"add", l_add},
                                         {"send", l_send},   {"position", l_position},
                                         {"step", l_step},   {nullptr, nullptr}};
    luaL_newmetatable(L, "detour");
    lua_pushcfunction(L, l_destroy);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, functions);
    return 1;
}
