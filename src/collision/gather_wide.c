/* Finds the leaves near a region, then packs their triangles into the query's frame.
 *
 * What is gathered is decided by two tests alone: of a body's bounds, and of a triangle's. The
 * trees and the cache only skip what would fail one of them, so neither can affect a result. */
#include "collision/batch.h"
#include "collision/kernels.h"
#include "collision/walk.h"

#include <stdlib.h>

/* A cache covers the region, this many ticks of travel, and this margin in metres all round. Both
 * are stretched where leaves are few, and shrunk where they overflow. */
#define CACHE_TICKS 12
#define CACHE_MARGIN 0.2f
#define MIN_STRETCH 0.4f
#define MAX_STRETCH 4.0f
#define MAX_AHEAD 16.0f /* metres, so that floats place its cells finely */
#define CACHE_CELLS 255.0f

typedef struct Box {
    Point center;
    vec3s half;
} Box;

/* The bounds of a region's axis. */
WIDE Box axis_box(const Frame *frame, const Capsule *region) {
    return (Box){point_add(frame->origin, frame_outward(frame, capsule_center(*region))),
                 arm_extent(frame_outward(frame, capsule_arm(*region)), 0)};
}

WIDE const Placement *rewound(const Entry *entry, float rewind, Placement *storage) {
    if (rewind == 0 || entry->group == GROUP_FIXED) return &entry->placement;
    Pose pose = pose_blend(&entry->body.pose, &entry->body.settled, rewind);
    *storage = placement_of(&pose);
    return storage;
}

/* The cell of a cache that holds a place, given from its corner. */
WIDE uint8_t cell_of(const NearbyCache *cache, int axis, double offset) {
    float cell = (float)offset * cache->cells_per_metre.raw[axis];
    return (uint8_t)(cell < 0 ? 0 : cell > CACHE_CELLS ? CACHE_CELLS : cell);
}

/* Adds a piece whose bounds are given from the cache's corner. False if the cache is full. */
static bool cache_piece(NearbyCache *cache, Piece piece, const Bounds *bounds, double slack) {
    uint32_t slot = cache->count++;
    if (slot == NEARBY_CACHE_SIZE) return false;
    cache->entries[slot] = piece.entry;
    cache->leaves[slot] = piece.leaf;
    for (int axis = 0; axis < 3; axis++) {
        cache->low[axis][slot] = cell_of(cache, axis, bounds->low[axis] - slack);
        cache->high[axis][slot] = cell_of(cache, axis, bounds->high[axis] + slack);
    }
    return true;
}

static bool cache_body(NearbyCache *cache, const Entry *entry, Box box) {
    const Placement *placement = &entry->placement;
    const double corner[3] = {cache->corner.x, cache->corner.y, cache->corner.z};
    Bounds bounds = entry->bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] -= corner[axis];
        bounds.high[axis] -= corner[axis];
    }
    double slack = 2e-3 + (entry->surface ? 3e-6 * entry->surface->reach : 0);
    if (entry->body.shape != BODY_MESH)
        return cache_piece(cache, (Piece){entry, WHOLE_BODY}, &bounds, slack);

    vec3s half;
    for (int axis = 0; axis < 3; axis++) {
        vec3s along = arm_extent(vec3_from_point(placement->axes[axis]), 0);
        half.raw[axis] = glms_vec3_dot(along, box.half) + (float)slack;
    }
    Point shift = point_subtract(placement->position, cache->corner);
    const double shifts[3] = {shift.x, shift.y, shift.z};
    RegionWalk walk;
    region_walk_start(&walk, entry->surface,
                      region_around(placement_to_local(placement, box.center), half));
    for (uint32_t leaf; (leaf = region_walk_next(&walk)) != NO_LEAF;) {
        /* A turned mesh's leaves are tested along other axes, so they keep the body's bounds. */
        for (int axis = 0; axis < 3 && !placement->turned; axis++) {
            const Node *node = walk.path[walk.depth].node;
            bounds.low[axis] = node->bounds[0][axis][walk.lane] + shifts[axis];
            bounds.high[axis] = node->bounds[1][axis][walk.lane] + shifts[axis];
        }
        if (!cache_piece(cache, (Piece){entry, leaf}, &bounds, slack)) return false;
    }
    return true;
}

static Box box_around_both(Box a, Box b) {
    vec3s to_b = point_offset(a.center, b.center);
    vec3s low = glms_vec3_minv(glms_vec3_negate(a.half), glms_vec3_sub(to_b, b.half));
    vec3s high = glms_vec3_maxv(a.half, glms_vec3_add(to_b, b.half));
    return (Box){point_add(a.center, glms_vec3_center(low, high)),
                 glms_vec3_scale(glms_vec3_sub(high, low), 0.5f)};
}

static void fill_cache(NearbyCache *cache, const Space *space, Box box, const NearbyQuery *query) {
    if (query->surroundings.radius > 0) {
        Box around = axis_box(&query->frame, &query->surroundings);
        around.half = glms_vec3_adds(around.half, query->surroundings.radius);
        box = box_around_both(box, around);
    }
    float growth = cache->count < 10                  ? 1.5f
                   : cache->count > NEARBY_CACHE_SIZE ? 0.5f
                   : cache->count > 20                ? 0.8f
                                                      : 1;
    cache->stretch =
        glm_clamp(cache->stamp ? cache->stretch * growth : 1, MIN_STRETCH, MAX_STRETCH);
    vec3s ahead = glms_vec3_scale(query->travel, cache->stretch * (CACHE_TICKS / 2.0f));
    ahead = glms_vec3_clamp(ahead, -MAX_AHEAD, MAX_AHEAD);
    box.center = point_add(box.center, ahead);
    box.half = glms_vec3_add(box.half, arm_extent(ahead, CACHE_MARGIN * cache->stretch));
    cache->stamp = space->stamp;
    cache->corner = point_add(box.center, glms_vec3_negate(box.half));
    cache->cells_per_metre = glms_vec3_div(glms_vec3_broadcast(CACHE_CELLS / 2), box.half);
    cache->count = 0;

    Bounds bounds = bounds_around(box.center, glms_vec3_scale(box.half, 1.001f));
    BodyWalk walk;
    body_walk_start(&walk, &space->trees[GROUP_FIXED]);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (!cache_body(cache, entry, box)) return;
}

/* The cells that a box covers. False if it is not wholly within the cache. */
WIDE bool find_cells(const NearbyCache *cache, Box box, vec3s *low, vec3s *high) {
    vec3s center = point_offset(cache->corner, box.center);
    *low = glms_vec3_mul(glms_vec3_sub(center, box.half), cache->cells_per_metre);
    *high = glms_vec3_mul(glms_vec3_add(center, box.half), cache->cells_per_metre);
    return glms_vec3_min(*low) >= 0 && glms_vec3_max(*high) <= CACHE_CELLS;
}

/* Lists the fixed pieces near a box. False if the cache cannot hold them. */
WIDE bool list_cached(Nearby *nearby, const Space *space, NearbyCache *cache, Box box,
                      const NearbyQuery *query) {
    vec3s low, high;
    if (cache->stamp != space->stamp || !find_cells(cache, box, &low, &high)) {
        fill_cache(cache, space, box, query);
        if (!find_cells(cache, box, &low, &high)) return false;
    }
    if (cache->count > NEARBY_CACHE_SIZE) return false;
    simde__m256i apart = simde_mm256_setzero_si256();
    for (int axis = 0; axis < 3; axis++) {
        simde__m256i from = simde_mm256_set1_epi8((int8_t)(uint8_t)low.raw[axis]);
        simde__m256i to = simde_mm256_set1_epi8((int8_t)(uint8_t)high.raw[axis]);
        apart |= simde_mm256_subs_epu8(simde_mm256_loadu_si256(cache->low[axis]), to) |
                 simde_mm256_subs_epu8(from, simde_mm256_loadu_si256(cache->high[axis]));
    }
    unsigned touching = (unsigned)simde_mm256_movemask_epi8(
        simde_mm256_cmpeq_epi8(apart, simde_mm256_setzero_si256()));
    Piece *piece = nearby->pieces.items;
    FOR_LANES (slot, touching & (unsigned)((1ull << cache->count) - 1))
        *piece++ = (Piece){cache->entries[slot], cache->leaves[slot]};
    nearby->pieces.count = (size_t)(piece - nearby->pieces.items);
    return true;
}

static bool list_bodies(Nearby *nearby, const BodyTree *tree, const Bounds *bounds) {
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, bounds));)
        if (!array_push(&nearby->pieces, (Piece){entry, WHOLE_BODY})) return false;
    return true;
}

static int compare_pieces(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    if (a->entry != b->entry) return a->entry->body.id < b->entry->body.id ? -1 : 1;
    return (a->leaf > b->leaf) - (a->leaf < b->leaf);
}

/* A body's pieces are already together and in order. */
WIDE void sort_pieces(Piece *pieces, size_t count) {
    if (count > 2 * (size_t)NEARBY_CACHE_SIZE) {
        qsort(pieces, count, sizeof *pieces, compare_pieces);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Piece piece = pieces[i];
        size_t place = i;
        for (; place > 0 && pieces[place - 1].entry->body.id > piece.entry->body.id; place--)
            pieces[place] = pieces[place - 1];
        pieces[place] = piece;
    }
}

/* For each mask, the numbers of its lanes in successive groups of four bits. */
#define PLACE(m, i) (((m) >> (i)&1u) * (i) << 4 * __builtin_popcount((m) & ((1u << (i)) - 1)))
#define ORDER(m)                                                                                   \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ORDERS4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS16(m) ORDERS4(m), ORDERS4((m) + 4), ORDERS4((m) + 8), ORDERS4((m) + 12)
#define ORDERS64(m) ORDERS16(m), ORDERS16((m) + 16), ORDERS16((m) + 32), ORDERS16((m) + 48)
static const uint32_t lane_orders[256] = {ORDERS64(0), ORDERS64(64), ORDERS64(128), ORDERS64(192)};

/* What is being taken from one body. */
typedef struct Source {
    const Mesh *mesh;
    BodyId body;
    Region axis;
    float radius;
    vec3s origin;
} Source;

/* Holds every triangle that is within the radius of the axis. */
WIDE Region source_region(const Source *source) {
    vec3s low = source->axis.low;
    float largest = source->radius + fabsf(low.x) + fabsf(low.y) + fabsf(low.z);
    float reach = source->radius + 1e-4f + 5e-7f * largest;
    return (Region){glms_vec3_subs(low, reach), glms_vec3_adds(source->axis.high, reach)};
}

WIDE bool make_room(Nearby *nearby) {
    size_t needed = nearby->count + 2 * (size_t)LANES;
    return needed <= nearby->stride || nearby_grow(nearby, needed);
}

/* Completes the next columns, whose corners are written. */
WIDE void label(Nearby *nearby, BodyId body, simde__m256i triangles, int count) {
    float *column = nearby->rows + nearby->count;
    simde_mm256_storeu_si256(column + ROW_BODY * nearby->stride, simde_mm256_set1_epi32((int)body));
    simde_mm256_storeu_si256(column + ROW_TRIANGLE * nearby->stride, triangles);
    nearby->count += (size_t)count;
}

WIDE bool take_small(Nearby *nearby, const Source *source, uint32_t index, unsigned lanes) {
    if (!make_room(nearby)) return false;
    const Leaf *leaf = &source->mesh->leaves[index];
    simde__m256i order =
        simde_mm256_srlv_epi32(simde_mm256_set1_epi32((int)lane_orders[lanes]),
                               simde_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    size_t stride = nearby->stride;
    float *row = nearby->rows + nearby->count;
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 3; axis++, row += stride) {
            Floats packed = simde_mm256_permutevar8x32_ps(load(leaf->at[corner][axis]), order);
            store(row, packed - source->origin.raw[axis]);
        }
    }
    simde__m256i first = simde_mm256_set1_epi32((int)(index * LANES));
    label(nearby, source->body, first | (order & simde_mm256_set1_epi32(LANES - 1)),
          __builtin_popcount(lanes));
    return true;
}

/* The triangles that, seen from above, lie clear of a region across one of their edges. A large
 * one's bounds hold much that it does not, and this is far cheaper than clipping it. */
WIDE unsigned lanes_aside(const Leaf *leaf, Region region) {
    const float rounding = 1e-5f; /* as a share of each product, with a wide margin */
    vec3s center = glms_vec3_center(region.low, region.high);
    float slack = 0.01f + rounding * (fabsf(center.x) + fabsf(center.z));
    float half_x = region.high.x - center.x + slack, half_z = region.high.z - center.z + slack;
    Floats x[3], z[3];
    for (int corner = 0; corner < 3; corner++) {
        x[corner] = load(leaf->at[corner][0]) - center.x;
        z[corner] = load(leaf->at[corner][2]) - center.z;
    }
    /* Twice the area between each edge and the centre. Their sum is the triangle's. */
    Floats areas[3], reaches[3], whole = splat(0), error = splat(0);
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        Floats one = x[from] * z[to], other = z[from] * x[to];
        areas[from] = one - other;
        reaches[from] = size_of(x[to] - x[from]) * half_z + size_of(z[to] - z[from]) * half_x;
        whole += areas[from];
        error += (size_of(one) + size_of(other)) * rounding;
    }
    Floats highest = most(whole, splat(0)) + error, lowest = least(whole, splat(0)) - error;
    unsigned aside = 0;
    for (int edge = 0; edge < 3; edge++)
        aside |= mask_of(below(highest, areas[edge] - reaches[edge])) |
                 mask_of(below(areas[edge] + reaches[edge], lowest));
    return aside;
}

static bool take_large(Nearby *nearby, const Source *source, uint32_t index, unsigned lanes) {
    Region region = source_region(source);
    lanes &= ~lanes_aside(&source->mesh->leaves[index], region);
    FOR_LANES (lane, lanes) {
        if (!make_room(nearby)) return false;
        Clip clip = {region.low, region.high, source->origin, nearby->rows + nearby->count,
                     nearby->stride};
        int count = clip_triangle(&source->mesh->leaves[index], (int)lane, &clip);
        label(nearby, source->body, simde_mm256_set1_epi32((int)(index * LANES + lane)), count);
    }
    return true;
}

WIDE bool take_leaf(Nearby *nearby, const Source *source, uint32_t index) {
    const Leaf *leaf = &source->mesh->leaves[index];
    Boxes boxes = leaf_boxes(leaf);
    Vectors apart = most3(sub3(boxes.low, splat3(source->axis.high)),
                          sub3(splat3(source->axis.low), boxes.high));
    apart = most3(splat3(vec3_of(0, 0, 0)), apart);
    unsigned lanes = mask_of(at_most(dot3(apart, apart), splat(source->radius * source->radius)));
    unsigned large = lanes & large_lanes(source->mesh, boxes);
    if (!large) return take_small(nearby, source, index, lanes);
    return (lanes == large || take_small(nearby, source, index, lanes & ~large)) &&
           take_large(nearby, source, index, large);
}

/* Finishes moving the columns from `first` on into the frame. */
WIDE void turn_columns(Nearby *nearby, size_t first, const Frame *view, vec3s fine_origin) {
    size_t stride = nearby->stride, count = nearby->count;
    for (; first < count; first += LANES) {
        float *x = nearby->rows + first;
        for (int corner = 0; corner < 3; corner++, x += 3 * stride) {
            Vectors at = {load(x), load(x + stride), load(x + 2 * stride)};
            at = turn_inward(view, sub3(at, splat3(fine_origin)));
            store(x, at.x);
            store(x + stride, at.y);
            store(x + 2 * stride, at.z);
        }
    }
}

static bool take_whole_surface(Nearby *nearby, const Source *source) {
    RegionWalk walk;
    region_walk_start(&walk, source->mesh, source_region(source));
    for (uint32_t leaf; (leaf = region_walk_next(&walk)) != NO_LEAF;)
        if (!take_leaf(nearby, source, leaf)) return false;
    return true;
}

/* Takes the pieces from `piece` up to `end`, which are all of one body. */
WIDE bool take_body(Nearby *nearby, const NearbyQuery *query, const Box *world, const Piece *piece,
                    const Piece *end) {
    const Entry *entry = piece->entry;
    Placement storage;
    const Placement *placement = rewound(entry, query->rewind, &storage);
    Frame view = placement_view(placement, &query->frame);
    if (entry->body.shape != BODY_MESH && !array_push(&nearby->solids, (Solid){&entry->body, view}))
        return false;
    if (!entry->surface) return true;

    Box box = {point_subtract(world->center, placement->position), world->half};
    if (placement->turned) box = axis_box(&view, &query->region);
    SplitPoint origin = split_point(view.origin);
    Source source = {entry->surface, entry->body.id, region_around(box.center, box.half),
                     query->region.radius, origin.coarse};
    size_t first = nearby->count;
    if (piece->leaf == WHOLE_BODY) {
        if (!take_whole_surface(nearby, &source)) return false;
    } else {
        for (; piece < end; piece++)
            if (!take_leaf(nearby, &source, piece->leaf)) return false;
    }
    turn_columns(nearby, first, &view, origin.fine);
    return true;
}

bool KERNEL(gather)(Nearby *nearby, const Space *space, NearbyCache *cache,
                    const NearbyQuery *query) {
    Box axis = axis_box(&query->frame, &query->region);
    Box box = {axis.center, glms_vec3_adds(axis.half, query->region.radius)};
    Bounds bounds = bounds_around(box.center, box.half);
    nearby->count = nearby->solids.count = nearby->pieces.count = 0;
    if (!(cache && list_cached(nearby, space, cache, box, query)) &&
        !list_bodies(nearby, &space->trees[GROUP_FIXED], &bounds))
        return false;
    if (space->trees[GROUP_MOVERS].root &&
        !list_bodies(nearby, &space->trees[GROUP_MOVERS], &bounds))
        return false;
    if (space->entries.count > 1) sort_pieces(nearby->pieces.items, nearby->pieces.count);

    const Piece *last = nearby->pieces.items + nearby->pieces.count;
    for (const Piece *piece = nearby->pieces.items, *end = piece; piece < last; piece = end) {
        const Entry *entry = piece->entry;
        while (end < last && end->entry == entry) end++;
        bool wanted = entry->body.layer & query->layers && entry->body.id != query->ignored &&
                      entry->body.id != query->also_ignored &&
                      bounds_touch(&entry->bounds, &bounds);
        if (wanted && !take_body(nearby, query, &axis, piece, end)) return false;
    }
    return true;
}
