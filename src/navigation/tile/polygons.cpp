#include "navigation/tile/polygons.h"

#include "platform/memory.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <RecastAlloc.h>
#include <cmath>
#include <cstring>
#include <new>

namespace {

constexpr float MIN_HEIGHT_STEP = 0.02f; /* metres */
constexpr int MAX_HEIGHT_STEPS = 60000;  /* Recast counts them in 16 bits */

/* In cells: how far an outline may leave the floors' edge. Below 1, a slanting wall is a staircase.
 */
constexpr float OUTLINE_ERROR = 1.3f;

/* In cells: how far apart heights are sampled within a polygon, and how far off they may be. */
constexpr float DETAIL_SPACING = 8, DETAIL_ERROR = 1;

/* Recast's area for each different set of costed layers, from 1. */
constexpr int MAX_AREAS = RC_WALKABLE_AREA;

constexpr unsigned short WALKABLE_FLAG = 1;

static_assert(BORDER_REGION == RC_BORDER_REG);

} // namespace

struct Polygons {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    const dtMeshTile *tile = nullptr;
    dtPolyRef first = 0;
    float height_step = 0;
    int area_count = 0;
    uint32_t layers_of_area[MAX_AREAS + 1] = {};
};

namespace {

template <class Item> Item *allocate(size_t count) {
    void *block = rcAlloc(count * sizeof(Item), RC_ALLOC_TEMP);
    return static_cast<Item *>(block ? std::memset(block, 0, count * sizeof(Item)) : nullptr);
}

/* Once the areas have run out, the last one stands for all the rest. */
unsigned char area_of(Polygons &polygons, uint32_t layers) {
    int area = 1;
    while (area <= polygons.area_count && polygons.layers_of_area[area] != layers) area++;
    area = rcMin(area, MAX_AREAS);
    polygons.area_count = rcMax(area, polygons.area_count);
    polygons.layers_of_area[area] |= layers;
    return static_cast<unsigned char>(area);
}

/* False if no floor is kept. */
bool find_heights(const Floors &floors, double *low, double *high) {
    *low = INFINITY, *high = -INFINITY;
    for (const Floor *floor = floors.items; floor < floors.items + floors.count; floor++)
        if (floor->kept) *low = rcMin(*low, floor->top), *high = rcMax(*high, floor->top);
    return *low <= *high;
}

bool fill_heightfield(const PolygonsDef &def, double low, double high, Polygons &polygons,
                      rcCompactHeightfield &field) {
    const Floors &floors = *def.floors;
    field.width = field.height = def.side;
    field.spanCount = static_cast<int>(floors.count);
    field.borderSize = def.border;
    field.maxRegions = floors.region_count;
    field.cs = def.cell;
    field.ch = rcMax(MIN_HEIGHT_STEP, static_cast<float>((high - low) / MAX_HEIGHT_STEPS));
    field.bmin[0] = field.bmin[2] = -static_cast<float>(def.border) * def.cell;
    field.bmax[0] = field.bmax[2] = static_cast<float>(def.side - def.border) * def.cell;
    field.bmax[1] = static_cast<float>(high - low);
    int cells = def.side * def.side;
    field.cells = allocate<rcCompactCell>(cells);
    field.spans = allocate<rcCompactSpan>(floors.count);
    field.areas = allocate<unsigned char>(floors.count);
    if (!field.cells || !field.spans || !field.areas) return false;
    for (int cell = 0; cell < cells; cell++) {
        field.cells[cell].index = floors.first[cell];
        field.cells[cell].count = floors.first[cell + 1] - floors.first[cell];
    }
    double steps_per_metre = 1 / static_cast<double>(field.ch);
    for (uint32_t i = 1; i < floors.count; i++) {
        const Floor &floor = floors.items[i];
        rcCompactSpan &span = field.spans[i];
        double steps = (floor.top - low) * steps_per_metre + 0.5;
        span.y = static_cast<unsigned short>(rcClamp<double>(steps, 0, MAX_HEIGHT_STEPS));
        span.reg = floor.region;
        field.areas[i] = floor.region ? area_of(polygons, floor.layers) : RC_NULL_AREA;
        for (int direction = 0; direction < 4; direction++) {
            uint32_t beside = floor.beside[direction];
            const Floor &other = floors.items[beside];
            rcSetCon(span, direction,
                     other.region
                         ? static_cast<int>(beside - floors.first[other.z * def.side + other.x])
                         : RC_NOT_CONNECTED);
        }
    }
    return true;
}

bool hand_to_detour(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, Polygons &polygons) {
    for (int i = 0; i < mesh.npolys; i++) mesh.flags[i] = WALKABLE_FLAG;
    dtNavMeshCreateParams params = {};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    params.buildBvTree = mesh.bmax[1] < mesh.cs * MAX_HEIGHT_STEPS; /* its heights are in cells */
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return false;
    if (dtStatusFailed(polygons.mesh.init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        return false;
    }
    polygons.tile = polygons.mesh.getTileAt(0, 0, 0);
    polygons.first = polygons.mesh.getPolyRefBase(polygons.tile);
    polygons.height_step = mesh.ch;
    const int fewest_nodes = 4; /* it never searches */
    return dtStatusSucceed(polygons.query.init(&polygons.mesh, fewest_nodes));
}

/* Recast would remove the corners where regions meet on a tile's side, for Detour's way of joining
 * tiles. That can cut off part of the mesh, or lose its heights. */
void keep_side_corners(rcContourSet &contours) {
    for (rcContour *contour = contours.conts; contour < contours.conts + contours.nconts; contour++)
        for (int i = 0; i < contour->nverts; i++) contour->verts[4 * i + 3] &= ~RC_BORDER_VERTEX;
}

/* Raises the lower of a corner and its twin in another contour. Whether they differed. */
bool level_with(int *corner, const rcContour &other) {
    int *twin = nullptr;
    for (int *each = other.verts; each < other.verts + size_t{4} * other.nverts; each += 4)
        if (each[0] == corner[0] && each[2] == corner[2] &&
            (!twin || rcAbs(each[1] - corner[1]) < rcAbs(twin[1] - corner[1])))
            twin = each;
    if (!twin || twin[1] == corner[1]) return false;
    twin[1] = corner[1] = rcMax(twin[1], corner[1]);
    return true;
}

/* Beside a step, two regions may give their common corner different heights, and Recast would then
 * leave their polygons apart. Whether any was changed. */
bool level_shared_corners(rcContourSet &contours) {
    bool changed = false;
    rcContour *end = contours.conts + contours.nconts;
    for (rcContour *contour = contours.conts; contour < end; contour++) {
        for (size_t i = 0, count = contour->nverts; i < count; i++) {
            int beside = contour->verts[4 * i + 3] & RC_CONTOUR_REG_MASK;
            for (rcContour *other = contours.conts; beside && other < end; other++) {
                if (other->reg != beside) continue;
                changed |= level_with(&contour->verts[4 * i], *other);
                changed |= level_with(&contour->verts[4 * ((i + 1) % count)], *other);
            }
        }
    }
    return changed;
}

/* Where a polygon reaches beyond its floors, Recast finds no height, and gives its greatest. */
void mend_heights(const rcPolyMesh &mesh, rcPolyMeshDetail &detail) {
    for (size_t i = 0; i < static_cast<size_t>(detail.nmeshes); i++) {
        float *first = &detail.verts[size_t{3} * detail.meshes[4 * i]];
        for (float *vertex = first; vertex < first + size_t{3} * detail.meshes[4 * i + 1];
             vertex += 3) {
            vertex[1] -= mesh.ch; /* by which Recast has raised them */
            if (vertex[1] > mesh.bmax[1] + 2 * mesh.ch) vertex[1] = first[1];
        }
    }
}

bool build(const PolygonsDef &def, double low, double high, Polygons &polygons) {
    rcContext context(false);
    rcCompactHeightfield field;
    rcContourSet contours;
    rcPolyMesh mesh;
    if (!fill_heightfield(def, low, high, polygons, field) ||
        !rcBuildContours(&context, field, OUTLINE_ERROR, 0, contours, 0))
        return false;
    if (!contours.nconts) return true;
    keep_side_corners(contours);
    while (level_shared_corners(contours)) continue;
    if (!rcBuildPolyMesh(&context, contours, POLYGON_MAX_CORNERS, mesh)) return false;
    if (!mesh.npolys) return true;
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    bool done = detail && rcBuildPolyMeshDetail(&context, mesh, field, DETAIL_SPACING * def.cell,
                                                DETAIL_ERROR * def.cell, *detail);
    if (done) mend_heights(mesh, *detail);
    done = done && hand_to_detour(mesh, *detail, polygons);
    rcFreePolyMeshDetail(detail);
    return done;
}

class Visitor final : public dtPolyQuery {
    void (*visit)(uint32_t polygon, void *context);
    void *context;

  public:
    Visitor(decltype(visit) given, void *given_context) : visit(given), context(given_context) {}

    void process(const dtMeshTile *tile, dtPoly **found, dtPolyRef *, int count) override {
        for (int i = 0; i < count; i++)
            visit(static_cast<uint32_t>(found[i] - tile->polys), context);
    }
};

} // namespace

bool polygons_build(const PolygonsDef *def, Polygons **out, double *origin_y) {
    *out = nullptr;
    double high = 0;
    if (!find_heights(*def->floors, origin_y, &high)) {
        *origin_y = 0;
        return true;
    }
    void *block = memory_alloc(sizeof(Polygons));
    if (!block) return false;
    Polygons *polygons = new (block) Polygons;
    bool done = build(*def, *origin_y, high, *polygons);
    if (done && polygons->tile)
        *out = polygons;
    else
        polygons_destroy(polygons);
    return done;
}

void polygons_destroy(Polygons *polygons) {
    if (polygons) polygons->~Polygons();
    memory_free(polygons);
}

uint32_t polygons_count(const Polygons *polygons) {
    return polygons ? static_cast<uint32_t>(polygons->tile->header->polyCount) : 0;
}

float polygons_height_step(const Polygons *polygons) { return polygons->height_step; }

void polygons_outline(const Polygons *polygons, uint32_t polygon, Outline *outline) {
    const dtPoly &poly = polygons->tile->polys[polygon];
    outline->count = poly.vertCount;
    outline->layers = polygons->layers_of_area[poly.getArea()];
    /* Detour goes round the other way. */
    for (int i = 0, count = poly.vertCount; i < count; i++) {
        rcVcopy(outline->corners[i],
                &polygons->tile->verts[size_t{3} * poly.verts[(count - i) % count]]);
        unsigned neighbour = poly.neis[count - 1 - i];
        bool is_side = neighbour & DT_EXT_LINK;
        outline->beyond[i] = is_side ? BEYOND_SIDE : neighbour ? BEYOND_POLYGON : BEYOND_NOTHING;
        /* Detour counts eighths of a turn from +X toward +Z. */
        outline->which[i] = is_side ? (2 - (neighbour & 7) / 2) & 3 : neighbour - 1;
    }
}

void polygons_nearest(const Polygons *polygons, uint32_t polygon, const float point[3],
                      float nearest[3]) {
    polygons->query.closestPointOnPoly(polygons->first | polygon, point, nearest, nullptr);
}

void polygons_visit(const Polygons *polygons, const float center[3], const float half_size[3],
                    void (*visit)(uint32_t polygon, void *context), void *context) {
    Visitor visitor(visit, context);
    polygons->query.queryPolygons(center, half_size, &polygons->filter, &visitor);
}
