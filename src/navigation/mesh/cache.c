#include "navigation/mesh/cache.h"

#include "navigation/tile/erosion.h"
#include "navigation/tile/floors.h"
#include "navigation/tile/polygons.h"
#include "navigation/tile/regions.h"

NavMesh *navmesh_create(World *world, const NavProfile *profile) {
    NavMesh *mesh = memory_alloc(sizeof *mesh);
    if (mesh) *mesh = (NavMesh){.world = world, .grid = cell_grid(profile), .epoch = 1};
    return mesh;
}

static void clear_tile(NavTile *tile) {
    for (uint32_t i = 0; i < tile->poly_count; i++) memory_free(tile->polys[i].edges);
    memory_free(tile->polys);
    polygons_destroy(tile->polygons);
    *tile = (NavTile){.x = tile->x, .z = tile->z};
}

static void destroy_tile(NavTile *tile) {
    clear_tile(tile);
    memory_free(tile);
}

static NavTile *tile_in_slot(const Map *tiles, size_t slot) {
    return tiles->slots[slot].value ? map_get_pointer(tiles, tiles->slots[slot].key) : NULL;
}

void navmesh_destroy(NavMesh *mesh) {
    for (size_t i = 0; i < mesh->tiles.capacity; i++)
        if (tile_in_slot(&mesh->tiles, i)) destroy_tile(tile_in_slot(&mesh->tiles, i));
    map_free(&mesh->tiles);
    geometry_free(&mesh->geometry);
    memory_free(mesh);
}

void navmesh_drop_unused(NavMesh *mesh) {
    Map all = mesh->tiles;
    mesh->tiles = (Map){0};
    for (size_t i = 0; i < all.capacity; i++) {
        NavTile *tile = tile_in_slot(&all, i);
        if (!tile) continue;
        if (tile->used && map_set(&mesh->tiles, all.slots[i].key, all.slots[i].value))
            tile->used = false;
        else
            destroy_tile(tile);
    }
    map_free(&all);
    mesh->recent = NULL;
    mesh->epoch++;
}

bool navmesh_fail(NavMesh *mesh) {
    mesh->failed = true;
    return world_defer_failure(mesh->world, GAIT_NO_MEMORY);
}

const NavProfile *navmesh_profile(const NavMesh *mesh) { return &mesh->grid.profile; }
uint64_t navmesh_epoch(const NavMesh *mesh) { return mesh->epoch; }
double navmesh_tile_size(const NavMesh *mesh) { return mesh->grid.cell * TILE_CELLS; }
float navmesh_cell_size(const NavMesh *mesh) { return (float)mesh->grid.cell; }

bool navmesh_includes(const NavMesh *mesh, const Body *body) {
    return !body->trigger && body->layer & mesh->grid.profile.solid_layers && body_is_at_rest(body);
}

static bool make_polygons(const NavMesh *mesh, NavTile *tile) {
    const CellGrid *grid = &mesh->grid;
    Solids solids = {0};
    Floors floors = {0};
    bool done =
        solids_rasterise(&solids, grid, &mesh->geometry) && floors_find(&floors, grid, &solids) &&
        floors_erode(&floors, grid, &mesh->geometry) && floors_find_regions(&floors, grid) &&
        polygons_build(&(PolygonsDef){&floors, grid->side, grid->border, (float)grid->cell},
                       &tile->polygons, &tile->origin.y);
    solids_free(&solids);
    floors_free(&floors);
    return done;
}

static bool build_tile(NavMesh *mesh, NavTile *tile) {
    clear_tile(tile);
    tile->origin = (Point){tile->x * navmesh_tile_size(mesh), 0, tile->z * navmesh_tile_size(mesh)};
    if (mesh->geometry.triangles.count && !make_polygons(mesh, tile)) return false;
    uint32_t count = polygons_count(tile->polygons);
    tile->polys = memory_calloc(count, sizeof(NavPoly));
    if (!tile->polys) return false;
    tile->poly_count = count;
    for (uint32_t i = 0; i < count; i++) {
        Outline outline;
        polygons_outline(tile->polygons, i, &outline);
        tile->polys[i] = (NavPoly){.tile = tile, .index = i, .layers = outline.layers};
        for (int edge = 0; edge < outline.count; edge++)
            if (outline.beyond[edge] == BEYOND_SIDE)
                tile->polys[i].sides |= 1u << outline.which[edge];
    }
    tile->signature = mesh->geometry.hash;
    tile->built = ++mesh->builds;
    return true;
}

/* A level that is one large mesh may have changed elsewhere, so its triangles are compared too. */
static bool refresh_tile(NavMesh *mesh, NavTile *tile) {
    World *world = mesh->world;
    TileGeometry *geometry = &mesh->geometry;
    geometry_gather_bodies(geometry, world->space, &mesh->grid.profile,
                           cell_grid_bounds(&mesh->grid, tile->x, tile->z));
    uint64_t bodies_hash = geometry->hash;
    if (!tile->built || bodies_hash != tile->bodies_hash) {
        navmesh_pause(mesh, true);
        geometry_gather_triangles(geometry, world->space, &mesh->grid);
        if (!geometry->failed && (!tile->built || geometry->hash != tile->signature))
            geometry->failed = !build_tile(mesh, tile);
        navmesh_pause(mesh, false);
        if (geometry->failed) return false;
    }
    tile->bodies_hash = bodies_hash;
    tile->checked = mesh->epoch;
    tile->used = true;
    return true;
}

static NavTile *find_tile(NavMesh *mesh, int32_t x, int32_t z) {
    uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    NavTile *tile = map_get_pointer(&mesh->tiles, key);
    if (tile) return tile;
    tile = memory_alloc(sizeof *tile);
    if (tile && map_set(&mesh->tiles, key, (uintptr_t)tile)) {
        *tile = (NavTile){.x = x, .z = z};
        return tile;
    }
    memory_free(tile);
    return NULL;
}

NavTile *navmesh_tile(NavMesh *mesh, int32_t x, int32_t z) {
    NavTile *tile = mesh->recent;
    if (!tile || tile->x != x || tile->z != z) tile = mesh->recent = find_tile(mesh, x, z);
    if (tile && (tile->checked == mesh->epoch || refresh_tile(mesh, tile))) return tile;
    navmesh_fail(mesh);
    return NULL;
}
