/* Gives a polygon its edges. One on its tile's side is cut where the next tile's polygons begin and
 * end, in order along it, so the result does not depend on which tile was built first. */
#include "navigation/mesh/cache.h"
#include "navigation/tile/polygons.h"

typedef ARRAY(NavEdge) Edges;

/* One polygon's edge on a side of its tile. */
typedef struct SideEdge {
    NavPoly *poly;
    int axis;        /* along which it runs: 0 or 2 */
    vec3s left;      /* its first corner */
    int first, last; /* its ends on that axis, in cells */
    int low, high;   /* the same, in order */
} SideEdge;

static vec3s corner_of(const Outline *outline, int index) {
    const float *corner = outline->corners[index % outline->count];
    return vec3_of(corner[0], corner[1], corner[2]);
}

static SideEdge side_edge(const NavMesh *mesh, NavPoly *poly, const Outline *outline, int index) {
    int axis = outline->which[index] & 1 ? 0 : 2;
    vec3s left = corner_of(outline, index), right = corner_of(outline, index + 1);
    int first = (int)lround(left.raw[axis] / mesh->grid.cell);
    int last = (int)lround(right.raw[axis] / mesh->grid.cell);
    return (SideEdge){
        poly, axis, left, first, last, first < last ? first : last, first < last ? last : first};
}

static vec3s point_on(const NavMesh *mesh, const SideEdge *edge, float cells) {
    vec3s point = edge->left, nearest;
    point.raw[edge->axis] = cells * (float)mesh->grid.cell;
    polygons_nearest(edge->poly->tile->polygons, edge->poly->index, point.raw, nearest.raw);
    point.y = nearest.y;
    return point;
}

static double height_on(const NavMesh *mesh, const SideEdge *edge, float cells) {
    return edge->poly->tile->origin.y + point_on(mesh, edge, cells).y;
}

/* Gives another edge the cells that it shares with this one, unless they have one more level. */
static void offer(const NavMesh *mesh, const SideEdge *edge, const SideEdge *other,
                  NavPoly *beyond[TILE_CELLS], float apart[TILE_CELLS]) {
    int low = edge->low > other->low ? edge->low : other->low;
    int high = edge->high < other->high ? edge->high : other->high;
    if (low >= high) return;
    float middle = (float)(low + high) / 2;
    float gap = (float)fabs(height_on(mesh, edge, middle) - height_on(mesh, other, middle));
    for (int cell = low; cell < high; cell++)
        if (gap < apart[cell]) beyond[cell] = other->poly, apart[cell] = gap;
}

/* Notes, for each cell along an edge, the polygon of the next tile that is most level with it. */
static void find_beyond(const NavMesh *mesh, const SideEdge *edge, uint32_t side, NavTile *next,
                        NavPoly *beyond[TILE_CELLS]) {
    /* Floors that are above each other are a character's height apart, unless one is one-way. */
    float apart[TILE_CELLS], tolerance = mesh->grid.profile.height / 2;
    if (next->polygons) tolerance += polygons_height_step(next->polygons);
    tolerance += polygons_height_step(edge->poly->tile->polygons);
    for (int i = 0; i < TILE_CELLS; i++) beyond[i] = NULL, apart[i] = tolerance;
    uint32_t facing = (uint32_t)direction_opposite((int)side);
    for (NavPoly *poly = next->polys; poly < next->polys + next->poly_count; poly++) {
        if (!(poly->sides >> facing & 1)) continue;
        Outline outline;
        polygons_outline(next->polygons, poly->index, &outline);
        for (int i = 0; i < outline.count; i++) {
            if (outline.beyond[i] != BEYOND_SIDE || outline.which[i] != facing) continue;
            SideEdge other = side_edge(mesh, poly, &outline, i);
            offer(mesh, edge, &other, beyond, apart);
        }
    }
}

static bool add_side_edges(NavMesh *mesh, const SideEdge *edge, uint32_t side, NavTile *next,
                           vec3s right, Edges *edges) {
    NavPoly *beyond[TILE_CELLS];
    find_beyond(mesh, edge, side, next, beyond);
    int step = edge->last > edge->first ? 1 : -1, behind = step > 0 ? -1 : 0;
    vec3s left = edge->left;
    for (int at = edge->first; at != edge->last;) {
        at += step;
        NavPoly *poly = beyond[at + behind];
        if (at != edge->last && beyond[at + step + behind] == poly) continue;
        vec3s end = at == edge->last ? right : point_on(mesh, edge, (float)at);
        if (!array_push(edges, (NavEdge){left, end, poly})) return false;
        left = end;
    }
    return true;
}

static bool make_edges(NavMesh *mesh, NavPoly *poly, NavTile *const next[4]) {
    Outline outline;
    polygons_outline(poly->tile->polygons, poly->index, &outline);
    Edges edges = {0};
    bool done = true;
    for (int i = 0; done && i < outline.count; i++) {
        vec3s left = corner_of(&outline, i), right = corner_of(&outline, i + 1);
        uint32_t which = outline.which[i];
        if (outline.beyond[i] == BEYOND_SIDE) {
            SideEdge edge = side_edge(mesh, poly, &outline, i);
            done = add_side_edges(mesh, &edge, which, next[which], right, &edges);
        } else {
            NavPoly *beyond =
                outline.beyond[i] == BEYOND_POLYGON ? &poly->tile->polys[which] : NULL;
            done = array_push(&edges, (NavEdge){left, right, beyond});
        }
    }
    poly->edges = edges.items;
    poly->edge_count = (uint32_t)edges.count;
    poly->stitched = mesh->builds;
    return done;
}

void navmesh_stitch(NavMesh *mesh, NavPoly *poly) {
    NavTile *next[4] = {0};
    bool is_stale = !poly->stitched, done = true;
    for (int side = 0; done && side < 4; side++) {
        if (!(poly->sides >> side & 1)) continue;
        next[side] = navmesh_tile(mesh, poly->tile->x + direction_x(side),
                                  poly->tile->z + direction_z(side));
        done = next[side];
        is_stale |= !done || next[side]->built > poly->stitched;
    }
    if (is_stale) {
        memory_free(poly->edges);
        poly->edges = NULL;
        done = done && (make_edges(mesh, poly, next) || navmesh_fail(mesh));
    }
    if (done)
        poly->checked = mesh->epoch;
    else
        poly->stitched = poly->edge_count = 0;
}

const NavEdge *navmesh_edges(NavMesh *mesh, NavPoly *poly, uint32_t *count) {
    const NavEdge *edges = poly_edges(mesh, poly);
    *count = poly->edge_count;
    return edges;
}
