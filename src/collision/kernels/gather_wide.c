/* Finds the triangles near a region, and packs them into the query's frame.
 *
 * What is gathered is decided by two tests alone: of a body's bounds, and of a triangle's. The
 * trees and the caches only skip what would fail one of them, so neither can affect a result. */
#include "collision/kernels/batch.h"
#include "collision/kernels/kernels.h"
#include "collision/kernels/leaf_cache.h"
#include "collision/kernels/near_bodies.h"
#include "collision/mesh/clip.h"

/* For each mask, the numbers of its lanes in successive groups of four bits. */
#define PLACE(m, i) (((m) >> (i)&1u) * (i) << 4 * __builtin_popcount((m) & ((1u << (i)) - 1)))
#define ORDER(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ORDERS4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS16(m) ORDERS4(m), ORDERS4((m) + 4), ORDERS4((m) + 8), ORDERS4((m) + 12)
#define ORDERS64(m) ORDERS16(m), ORDERS16((m) + 16), ORDERS16((m) + 32), ORDERS16((m) + 48)
static const uint32_t lane_orders[256] = {ORDERS64(0), ORDERS64(64), ORDERS64(128), ORDERS64(192)};

/* A query as one body sees it, in the coordinates of that body's mesh. */
typedef struct MeshQuery {
    const Mesh *mesh;
    BodyId body;
    const Frame *view; /* NULL where the query's axes are the mesh's */
    SplitPoint origin;
    Aabb axis;
    float radius;
    Aabb box; /* holds every triangle that is within the radius of the axis */
} MeshQuery;

/* Joins new lanes on to those that are in use, and starts the next pack with the rest. Every store
 * is a whole row, as a load that spans two stores has to wait for both to finish. */
WIDE void extend_row(void *row, void *next_row, Flags in_use, Floats values) {
    store(row, wide_select(in_use, load(row), values));
    store(next_row, values);
}

/* Packs some of a leaf's triangles, whose corners are given from `origin`. */
WIDE bool pack_lanes(Nearby *nearby, const MeshQuery *local, const Frame *view, const Leaf *leaf,
                     vec3s origin, simde__m256i triangles, unsigned lanes) {
    size_t index = nearby->count / LANES;
    unsigned used = nearby->count % LANES;
    if (index + 2 > nearby->pack_capacity && !nearby_grow(nearby)) return false;
    nearby->count += (size_t)__builtin_popcount(lanes);

    const simde__m256i numbers = simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    simde__m256i places = simde_mm256_sub_epi32(numbers, simde_mm256_set1_epi32((int)used));
    Flags in_use = simde_mm256_castsi256_ps(simde_mm256_srai_epi32(places, 31));
    simde__m256i shifts = simde_mm256_srli_epi32(simde_mm256_slli_epi32(places, 29), 27);
    simde__m256i order =
        simde_mm256_srlv_epi32(simde_mm256_set1_epi32((int)lane_orders[lanes]), shifts);
    Pack *pack = &nearby->packs[index], *next = pack + 1;
    for (int corner = 0; corner < 3; corner++) {
        Vectors at = load3(leaf->at[corner]);
        at = sub3(sub3(at, splat3(origin)), splat3(local->origin.fine));
        if (view) at = to_frame3(view, at);
        const Floats rows[3] = {at.x, at.y, at.z};
        for (int axis = 0; axis < 3; axis++)
            extend_row(pack->corners.at[corner][axis], next->corners.at[corner][axis], in_use,
                       simde_mm256_permutevar8x32_ps(rows[axis], order));
    }
    extend_row(pack->bodies, next->bodies, in_use,
               simde_mm256_castsi256_ps(simde_mm256_set1_epi32((int)local->body)));
    extend_row(pack->triangles, next->triangles, in_use,
               simde_mm256_permutevar8x32_ps(simde_mm256_castsi256_ps(triangles), order));
    return true;
}

/* The triangles that, seen from above, lie clear of a region across one of their edges. A large
 * one's bounds hold much that it does not, and this is far cheaper than clipping it. */
WIDE unsigned lanes_separated(const Leaf *leaf, Region region) {
    const float rounding = 1e-5f; /* as a fraction of each product, with a wide margin */
    vec3s center = glms_vec3_center(region.low, region.high);
    float margin = 0.01f + rounding * (fabsf(center.x) + fabsf(center.z));
    float half_x = region.high.x - center.x + margin, half_z = region.high.z - center.z + margin;
    Floats x[3], z[3];
    for (int corner = 0; corner < 3; corner++) {
        x[corner] = load(leaf->at[corner][0]) - center.x;
        z[corner] = load(leaf->at[corner][2]) - center.z;
    }
    /* Twice the area between each edge and the centre. Their sum is the triangle's. */
    Floats areas[3], radii[3], whole = splat(0), error = splat(0);
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        Floats one = x[from] * z[to], other = z[from] * x[to];
        areas[from] = one - other;
        radii[from] = wide_abs(x[to] - x[from]) * half_z + wide_abs(z[to] - z[from]) * half_x;
        whole += areas[from];
        error += (wide_abs(one) + wide_abs(other)) * rounding;
    }
    Floats highest = wide_max(whole, splat(0)) + error, lowest = wide_min(whole, splat(0)) - error;
    unsigned aside = 0;
    for (int edge = 0; edge < 3; edge++)
        aside |= mask_of(wide_less(highest, areas[edge] - radii[edge])) |
                 mask_of(wide_less(areas[edge] + radii[edge], lowest));
    return aside;
}

RARE bool gather_large(Nearby *nearby, const MeshQuery *local, FoundLeaf found, unsigned lanes) {
    const Leaf *leaf = found.leaf;
    Region region = aabb_region(local->box);
    Leaf pieces = {0};
    FOR_LANES (lane, lanes & ~lanes_separated(leaf, region)) {
        Clip clip = {region.low, region.high, local->origin.coarse, &pieces};
        int count = clip_triangle(leaf, (int)lane, &clip);
        if (!pack_lanes(nearby, local, local->view, &pieces, glms_vec3_zero(),
                        simde_mm256_set1_epi32((int)(found.first_triangle + lane)),
                        (1u << count) - 1))
            return false;
    }
    return true;
}

WIDE bool gather_leaf(Nearby *nearby, const MeshQuery *local, const Frame *view, FoundLeaf found) {
    const Leaf *leaf = found.leaf;
    Boxes boxes = leaf_boxes(leaf);
    Vectors apart = max3(sub3(boxes.low, splat_float4(local->axis.high)),
                         sub3(splat_float4(local->axis.low), boxes.high));
    apart = max3(splat3(vec3_of(0, 0, 0)), apart);
    unsigned lanes =
        mask_of(wide_less_equal(dot3(apart, apart), splat(local->radius * local->radius)));
    unsigned large = lanes & large_lanes(local->mesh, boxes);
    if (large && !gather_large(nearby, local, found, large)) return false;
    simde__m256i triangles =
        simde_mm256_add_epi32(simde_mm256_set1_epi32((int)found.first_triangle),
                              simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return lanes == large ||
           pack_lanes(nearby, local, view, leaf, local->origin.coarse, triangles, lanes & ~large);
}

RARE bool gather_from_tree(Nearby *nearby, const MeshQuery *local) {
    RegionWalk walk;
    region_walk_start(&walk, local->mesh, aabb_region(local->box));
    for (uint32_t leaf; (leaf = region_walk_next(&walk)) != NO_LEAF;)
        if (!gather_leaf(nearby, local, local->view, mesh_leaf(local->mesh, leaf))) return false;
    return true;
}

/* A height field needs neither its tree nor a cache: the cells follow from the coordinates. */
WIDE bool gather_cells(Nearby *nearby, const MeshQuery *local, const Frame *view) {
    const HeightGrid *grid = &local->mesh->grid;
    Float4 corners = simde_mm_shuffle_ps(local->box.low, local->box.high, 0x88); /* x, z, x, z */
    float last_column = (float)(int32_t)(grid->columns - 2),
          last_row = (float)(int32_t)(grid->rows - 2);
    uint32_t cells[FLOAT4_LANES];
    simde_mm_storeu_si128(cells, simde_mm_cvttps_epi32(float4_min(
                                     float4_max(corners / grid->spacing, float4_splat(0)),
                                     (Float4){last_column, last_row, last_column, last_row})));
    for (uint32_t row = cells[1]; row <= cells[3]; row += PATCH_CELLS) {
        for (uint32_t column = cells[0]; column <= cells[2]; column += PATCH_CELLS) {
            Leaf patch;
            FoundLeaf found = {&patch, patch_id(column, row)};
            load_patch(grid, found.first_triangle, &patch);
            if (!gather_leaf(nearby, local, view, found)) return false;
        }
    }
    return true;
}

RARE bool gather_from_grid(Nearby *nearby, const MeshQuery *local) {
    return local->view ? gather_cells(nearby, local, local->view)
                       : gather_cells(nearby, local, NULL);
}

WIDE bool gather_from_cache(Nearby *nearby, const MeshQuery *local, const Frame *view,
                            const LeafCache *cache) {
    FOR_LANES (slot, leaf_cache_find(cache, local->axis, local->radius))
        if (!gather_leaf(nearby, local, view, mesh_leaf(local->mesh, cache->leaves[slot])))
            return false;
    return true;
}

RARE void refill(LeafCache *cache, const MeshQuery *local, const NearbyQuery *query,
                 const BodyPlacement *placement) {
    vec3s velocity = query->velocity ? *query->velocity : glms_vec3_zero();
    CacheRequest request = {query, local->view, float4_of(local->origin.coarse),
                            placement_local_direction(placement, velocity), local->box};
    leaf_cache_fill(cache, local->mesh, &request);
}

WIDE const BodyPlacement *rewound_placement(const Entry *entry, float rewind,
                                            BodyPlacement *storage) {
    if (rewind == 0 || entry->group == GROUP_FIXED) return &entry->placement;
    Pose pose = pose_blend(&entry->body.pose, &entry->body.settled, rewind);
    *storage = placement_of(&pose);
    return storage;
}

/* Places a box that is given from the source's origin, allowing for all the rounding on the way. */
WIDE void place_axis(MeshQuery *local, Aabb axis) {
    Float4 origin = float4_of(local->origin.coarse);
    Float4 rounding = float4_max(origin, -origin) * 4e-7f;
    local->axis = (Aabb){origin - rounding + axis.low, origin + rounding + axis.high};
    local->box = aabb_expanded(local->axis, rounding + (local->radius * 1.00001f + 1e-4f));
}

/* `axis` bounds the region's axis in the world. `cache` may be NULL. */
WIDE bool gather_body(Nearby *nearby, const NearbyQuery *query, Aabb axis, const Entry *entry,
                      LeafCache *cache) {
    BodyPlacement storage;
    const BodyPlacement *placement = rewound_placement(entry, query->rewind, &storage);
    if (shape_is_convex(entry->body.shape) &&
        !array_push(&nearby->solids,
                    (Solid){&entry->body, placement_view(placement, &query->frame)}))
        return false;
    if (!entry->surface) return true;

    MeshQuery local = {entry->surface, entry->body.id, query->aligned ? NULL : &query->frame,
                       split_point(placement_to_local(placement, query->frame.origin)),
                       .radius = query->region.radius};
    Frame view;
    if (placement->turned) {
        view = placement_view(placement, &query->frame);
        local.view = &view;
        axis = axis_aabb(&view, &query->region);
    }
    place_axis(&local, axis);
    if (!local.mesh->leaves) return gather_from_grid(nearby, &local);
    if (cache &&
        (cache->mesh != local.mesh->hash || !cache_bounds_contain(&cache->covered, local.box)))
        refill(cache, &local, query, placement);
    if (!cache || cache->covered.count > CACHED_LEAVES) return gather_from_tree(nearby, &local);
    /* Written twice, as for a grid, so that the common case is compiled without the turn. */
    if (!local.view) return gather_from_cache(nearby, &local, NULL, cache);
    return gather_from_cache(nearby, &local, local.view, cache);
}

/* The place of the body that gains most by a cache, if any does. A tree of one node does not, and
 * nor does a height field. */
WIDE size_t deepest_mesh(const NearBodies *bodies) {
    size_t deepest = SIZE_MAX, max_nodes = 1;
    for (size_t i = 0; i < bodies->count; i++) {
        const Mesh *mesh = bodies->items[i]->surface;
        if (mesh && mesh->node_count > max_nodes && mesh->leaves)
            max_nodes = mesh->node_count, deepest = i;
    }
    return deepest;
}

bool KERNEL(gather)(Nearby *nearby, const Space *space, NearbyCache *cache,
                    const NearbyQuery *query) {
    Aabb axis = axis_aabb(query->aligned ? NULL : &query->frame, &query->region);
    nearby->count = nearby->solids.count = 0;
    if (!near_bodies_list(&nearby->bodies, space, cache ? &cache->bodies : NULL, query,
                          aabb_expanded(axis, float4_splat(query->region.radius))))
        return false;
    size_t cached = deepest_mesh(&nearby->bodies);
    for (size_t i = 0; i < nearby->bodies.count; i++)
        if (!gather_body(nearby, query, axis, nearby->bodies.items[i],
                         cache && i == cached ? &cache->leaves : NULL))
            return false;
    return true;
}
