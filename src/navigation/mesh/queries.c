/* Points, rays and walls on a mesh. */
#include "navigation/mesh/cache.h"
#include "navigation/tile/polygons.h"

/* In cells: how much further than its width a character may be from the mesh, off a corner. */
#define LOCATE_MARGIN 2

/* In metres. A ray may pass this far outside an edge's ends, as it may start on one. */
#define RAY_TOLERANCE 1e-4f

/* A ray stops after this many polygons, and a search for walls after the second number. */
enum { MAX_RAY_POLYS = 4096, MAX_WALL_POLYS = 64 };

typedef struct TileRange {
    int32_t first_x, last_x, first_z, last_z;
} TileRange;

static int32_t tile_index(double tiles) {
    int32_t truncated = (int32_t)tiles;
    return truncated - (tiles < truncated);
}

static TileRange tiles_near(const NavMesh *mesh, Point point, float distance) {
    double scale = 1 / navmesh_tile_size(mesh);
    return (TileRange){
        tile_index((point.x - distance) * scale), tile_index((point.x + distance) * scale),
        tile_index((point.z - distance) * scale), tile_index((point.z + distance) * scale)};
}

typedef struct NearestSearch {
    Point point;
    float across, below, above;
    NavTile *tile;
    NavPlace place;
    float distance2;
} NearestSearch;

static void consider(uint32_t polygon, void *context) {
    NearestSearch *search = context;
    NavTile *tile = search->tile;
    vec3s local = nav_local(tile, search->point), nearest;
    polygons_nearest(tile->polygons, polygon, local.raw, nearest.raw);
    vec3s offset = glms_vec3_sub(nearest, local);
    float rounding = polygons_height_step(tile->polygons), distance2 = glms_vec3_norm2(offset);
    if (distance2 >= search->distance2 ||
        dot_horizontal(offset, offset) > search->across * search->across ||
        offset.y > search->above + rounding || offset.y < -search->below - rounding)
        return;
    search->distance2 = distance2;
    search->place = (NavPlace){&tile->polys[polygon], point_add(search->point, offset)};
}

static void search_box(NavMesh *mesh, NearestSearch *search, float across) {
    Point point = search->point;
    TileRange range = tiles_near(mesh, point, across);
    for (int32_t z = range.first_z; z <= range.last_z; z++) {
        for (int32_t x = range.first_x; x <= range.last_x; x++) {
            NavTile *tile = search->tile = navmesh_tile(mesh, x, z);
            if (!tile || !tile->polygons) continue;
            vec3s center = nav_local(tile, point);
            center.y += (search->above - search->below) / 2;
            float half = (search->above + search->below) / 2 + polygons_height_step(tile->polygons);
            polygons_visit(tile->polygons, center.raw, vec3_of(across, half, across).raw, consider,
                           search);
        }
    }
}

bool navmesh_nearest(NavMesh *mesh, Point point, float across, float below, float above,
                     NavPlace *place) {
    NearestSearch search = {point, across, below, above, .distance2 = INFINITY};
    if (!point_within(point, 2 * GAIT_MAX_COORDINATE)) return false;
    /* Most points are on the mesh, and then no polygon that is further than a cell can be nearer.
     */
    float cell = navmesh_cell_size(mesh);
    search_box(mesh, &search, glm_min(cell, across));
    if (search.distance2 > cell * cell && across > cell) search_box(mesh, &search, across);
    *place = search.place;
    return search.place.poly;
}

bool navmesh_locate(NavMesh *mesh, Point feet, NavPlace *place) {
    const NavProfile *profile = navmesh_profile(mesh);
    float across = 2 * profile->radius + LOCATE_MARGIN * navmesh_cell_size(mesh);
    float height = glm_max(profile->height / 2, profile->step_height);
    return navmesh_nearest(mesh, feet, across, height, height, place);
}

/* The edge by which a line leaves a polygon. Through a corner it takes one that leads on. */
static const NavEdge *exit_edge(NavMesh *mesh, NavPoly *poly, vec3s from, vec3s direction) {
    const NavEdge *edges = poly_edges(mesh, poly), *found = NULL;
    for (uint32_t i = 0; i < poly->edge_count; i++) {
        float left = cross_horizontal(direction, glms_vec3_sub(edges[i].left, from));
        float right = cross_horizontal(direction, glms_vec3_sub(edges[i].right, from));
        if (left < -RAY_TOLERANCE || right > RAY_TOLERANCE || left - right <= RAY_TOLERANCE)
            continue;
        found = &edges[i];
        if (found->beyond) break;
    }
    return found;
}

bool navmesh_cast_ray(NavMesh *mesh, NavPlace from, Point to, NavRayHit *hit) {
    vec3s way = point_offset(from.point, (Point){to.x, from.point.y, to.z});
    float length = glms_vec3_norm(way), reached = 0;
    vec3s direction = vec3_unit_or(way, vec3_of(1, 0, 0));
    *hit = (NavRayHit){.normal = glms_vec3_negate(direction)};
    NavPoly *poly = from.poly;
    for (;;) {
        hit->layers |= poly->layers;
        vec3s start = nav_local(poly->tile, from.point);
        const NavEdge *edge =
            ++hit->polys < MAX_RAY_POLYS ? exit_edge(mesh, poly, start, direction) : NULL;
        if (!edge) break;
        vec3s along = glms_vec3_sub(edge->right, edge->left);
        reached = glm_max(reached, cross_horizontal(glms_vec3_sub(edge->left, start), along) /
                                       cross_horizontal(direction, along));
        if (reached >= length - RAY_TOLERANCE) {
            reached = length;
            break;
        }
        if (!edge->beyond) {
            hit->normal = vec3_unit_or(vec3_of(-along.z, 0, along.x), hit->normal);
            break;
        }
        poly = edge->beyond;
    }
    vec3s end = nav_local(poly->tile, point_along(from.point, direction, reached)), nearest;
    polygons_nearest(poly->tile->polygons, poly->index, end.raw, nearest.raw);
    hit->place = (NavPlace){poly, nav_point(poly->tile, nearest)};
    hit->fraction = reached < length ? reached / length : 1;
    return reached < length;
}

/* Once the list is full, a wall takes the place of the furthest. */
static void keep_wall(NavWall wall, float distance2, NavWall *walls, size_t *count,
                      size_t capacity) {
    size_t place = *count;
    for (size_t i = 0; *count == capacity && i < capacity; i++) {
        float other = segment_distance2(walls[i].left, walls[i].right);
        if (other > distance2) distance2 = other, place = i;
    }
    if (place < capacity) walls[place] = wall;
    *count += *count < capacity;
}

size_t navmesh_walls(NavMesh *mesh, NavPlace from, float radius, NavWall *walls, size_t capacity) {
    NavPoly *reached[MAX_WALL_POLYS];
    size_t reached_count = 1, count = 0;
    uint64_t flood = from.poly->flood = ++mesh->floods;
    reached[0] = from.poly;
    for (size_t i = 0; i < reached_count; i++) {
        NavPoly *poly = reached[i];
        const NavEdge *edges = poly_edges(mesh, poly);
        vec3s center = nav_local(poly->tile, from.point);
        for (uint32_t j = 0; j < poly->edge_count; j++) {
            NavPoly *beyond = edges[j].beyond;
            if (beyond && beyond->flood == flood) continue;
            NavWall wall = {glms_vec3_sub(edges[j].left, center),
                            glms_vec3_sub(edges[j].right, center)};
            float distance2 = segment_distance2(wall.left, wall.right);
            if (distance2 > radius * radius) continue;
            if (!beyond) {
                keep_wall(wall, distance2, walls, &count, capacity);
            } else if (reached_count < MAX_WALL_POLYS) {
                beyond->flood = flood;
                reached[reached_count++] = beyond;
            }
        }
    }
    return count;
}

static void visit_poly(NavMesh *mesh, NavPoly *poly, Point center, float radius, EdgeVisitor *visit,
                       void *context) {
    const NavEdge *edges = poly_edges(mesh, poly);
    vec3s local = nav_local(poly->tile, center);
    for (const NavEdge *edge = edges; edge < edges + poly->edge_count; edge++) {
        vec3s left = glms_vec3_sub(edge->left, local), right = glms_vec3_sub(edge->right, local);
        /* The polygon beyond has the same edge the other way round. */
        bool is_reversed = edge->left.x > edge->right.x ||
                           (edge->left.x == edge->right.x && edge->left.z > edge->right.z);
        if (!(edge->beyond && is_reversed) && segment_distance2(left, right) <= radius * radius)
            visit(nav_point(poly->tile, edge->left), nav_point(poly->tile, edge->right),
                  !edge->beyond, context);
    }
}

void navmesh_visit_edges(NavMesh *mesh, Point center, float radius, EdgeVisitor *visit,
                         void *context) {
    TileRange range = tiles_near(mesh, center, radius);
    for (int32_t z = range.first_z; z <= range.last_z; z++) {
        for (int32_t x = range.first_x; x <= range.last_x; x++) {
            NavTile *tile = navmesh_tile(mesh, x, z);
            for (uint32_t i = 0; tile && i < tile->poly_count; i++)
                visit_poly(mesh, &tile->polys[i], center, radius, visit, context);
        }
    }
}
