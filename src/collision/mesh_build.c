/* Splits triangles in two by binned cost, and folds the splits into 8-wide nodes on the way back.
 */
#include "base/array.h"
#include "collision/mesh_tree.h"

#include <simde/x86/sse2.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BINS 16
/* Boxes are costed as if grown by a character's width: the chance that a query meets them. */
#define QUERY_SIZE 0.8f
/* Below this depth ranges are halved, which keeps any input within MESH_MAX_DEPTH. */
#define COSTED_DEPTH 40

typedef simde__m128 Floats4;

typedef struct Box {
    Floats4 low, high;
} Box;

/* A triangle's bounds, with its index in the spare lane of `low`. */
typedef struct Item {
    float low[3];
    uint32_t triangle;
    float high[4];
} Item;

typedef struct Range {
    Item *items;
    uint32_t count;
    Box bounds;
} Range;

/* Subtrees that do not yet have a parent. */
typedef struct Siblings {
    int count;
    Box bounds[LANES];
    uint32_t children[LANES];
} Siblings;

typedef struct Span {
    const Item *items;
    uint32_t count;
} Span;

typedef struct Builder {
    ARRAY(Node) nodes;
    ARRAY(Span) leaves;
    bool out_of_memory;
} Builder;

typedef struct Bins {
    int count;
    Floats4 start, scale;
    Box bounds[3][MAX_BINS];
    uint32_t sizes[3][MAX_BINS];
} Bins;

typedef struct Split {
    float cost;
    int axis, bin; /* bins below this one go left */
} Split;

static Box empty_box(void) {
    return (Box){simde_mm_set1_ps(INFINITY), simde_mm_set1_ps(-INFINITY)};
}

static Box merge(Box a, Box b) {
    return (Box){simde_mm_min_ps(a.low, b.low), simde_mm_max_ps(a.high, b.high)};
}

static Box item_box(const Item *item) {
    Box box;
    memcpy(&box, item, sizeof box);
    /* Read as a float, the index would be a slow subnormal. */
    box.low = simde_mm_and_ps(box.low, simde_mm_castsi128_ps(simde_mm_set_epi32(0, -1, -1, -1)));
    return box;
}

static Range range_of(Item *items, uint32_t count) {
    Box bounds = empty_box();
    for (uint32_t i = 0; i < count; i++) bounds = merge(bounds, item_box(&items[i]));
    return (Range){items, count, bounds};
}

/* A leaf costs the same however full it is. */
static float cost_of(Box box, uint32_t triangles) {
    Floats4 size = box.high - box.low + QUERY_SIZE;
    uint32_t leaves = (triangles + LANES - 1) / LANES;
    return size[0] * size[1] * size[2] * (float)leaves;
}

static void bin_item(const Bins *bins, Box box, int32_t places[4]) {
    Floats4 place = (box.low + box.high - bins->start) * bins->scale;
    simde_mm_storeu_si128(places, simde_mm_cvttps_epi32(place));
}

static void fill_bins(Bins *bins, Range range) {
    Box centers = empty_box();
    for (uint32_t i = 0; i < range.count; i++) {
        Box box = item_box(&range.items[i]);
        centers = merge(centers, (Box){box.low + box.high, box.low + box.high});
    }
    bins->count = range.count > 4 * MAX_BINS ? MAX_BINS : MAX_BINS / 2;
    bins->start = centers.low;
    bins->scale = ((float)bins->count - 0.01f) / (centers.high - centers.low + 1e-20f);
    memset(bins->sizes, 0, sizeof bins->sizes);
    for (int axis = 0; axis < 3; axis++)
        for (int bin = 0; bin < bins->count; bin++) bins->bounds[axis][bin] = empty_box();
    for (uint32_t i = 0; i < range.count; i++) {
        Box box = item_box(&range.items[i]);
        int32_t places[4];
        bin_item(bins, box, places);
        for (int axis = 0; axis < 3; axis++) {
            bins->bounds[axis][places[axis]] = merge(bins->bounds[axis][places[axis]], box);
            bins->sizes[axis][places[axis]]++;
        }
    }
}

static void try_axis(const Bins *bins, int axis, uint32_t total, Split *best) {
    float right_costs[MAX_BINS];
    Box box = empty_box();
    uint32_t size = 0;
    for (int bin = bins->count - 1; bin > 0; bin--) {
        box = merge(box, bins->bounds[axis][bin]);
        size += bins->sizes[axis][bin];
        right_costs[bin] = cost_of(box, size);
    }
    box = empty_box();
    size = 0;
    for (int bin = 1; bin < bins->count; bin++) {
        box = merge(box, bins->bounds[axis][bin - 1]);
        size += bins->sizes[axis][bin - 1];
        float cost = cost_of(box, size) + right_costs[bin];
        if (size > 0 && size < total && cost < best->cost) *best = (Split){cost, axis, bin};
    }
}

/* Reorders the items and gives the two sides. False if their centres cannot be told apart. */
static bool split_by_cost(Range range, Range sides[2]) {
    Bins bins;
    fill_bins(&bins, range);
    Split split = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) try_axis(&bins, axis, range.count, &split);
    if (split.bin == 0) return false;

    uint32_t left = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        Item item = range.items[i];
        int32_t places[4];
        bin_item(&bins, item_box(&range.items[i]), places);
        range.items[i] = range.items[left];
        range.items[left] = item;
        left += places[split.axis] < split.bin;
    }
    sides[0] = (Range){range.items, left, empty_box()};
    sides[1] = (Range){range.items + left, range.count - left, empty_box()};
    for (int bin = 0; bin < bins.count; bin++) {
        Box *bounds = &sides[bin >= split.bin].bounds;
        *bounds = merge(*bounds, bins.bounds[split.axis][bin]);
    }
    return true;
}

static void split_in_half(Range range, Range sides[2]) {
    uint32_t left = (range.count / 2 + LANES - 1) / LANES * LANES;
    sides[0] = range_of(range.items, left);
    sides[1] = range_of(range.items + left, range.count - left);
}

/* Puts the siblings under a new node, which takes their place. */
static void add_parent(Builder *builder, Siblings *siblings) {
    Node node = {0};
    Box all = empty_box();
    for (int lane = 0; lane < LANES; lane++) {
        Box box = lane < siblings->count ? siblings->bounds[lane] : empty_box();
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][lane] = box.low[axis];
            node.bounds[1][axis][lane] = box.high[axis];
        }
        if (lane < siblings->count) node.children[lane] = siblings->children[lane];
        all = merge(all, box);
    }
    siblings->count = 1;
    siblings->bounds[0] = all;
    siblings->children[0] = (uint32_t)builder->nodes.count;
    builder->out_of_memory |= !array_push(&builder->nodes, node);
}

static void build(Builder *builder, Range range, int depth, Siblings *left) {
    if (range.count <= LANES) {
        left->count = 1;
        left->bounds[0] = range.bounds;
        left->children[0] = LEAF_FLAG | (uint32_t)builder->leaves.count;
        builder->out_of_memory |= !array_push(&builder->leaves, (Span){range.items, range.count});
        return;
    }
    Range sides[2];
    if (depth >= COSTED_DEPTH || !split_by_cost(range, sides)) split_in_half(range, sides);
    Siblings right;
    build(builder, sides[0], depth + 1, left);
    build(builder, sides[1], depth + 1, &right);
    while (left->count + right.count > LANES)
        add_parent(builder, left->count >= right.count ? left : &right);
    for (int i = 0; i < right.count; i++, left->count++) {
        left->bounds[left->count] = right.bounds[i];
        left->children[left->count] = right.children[i];
    }
}

static bool has_area(vec3s a, vec3s b, vec3s c) {
    Point u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    Point v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return u.y * v.z != u.z * v.y || u.z * v.x != u.x * v.z || u.x * v.y != u.y * v.x;
}

static Box point_box(vec3s v) {
    Floats4 point = {v.x, v.y, v.z, 0};
    return (Box){point, point};
}

static void list_items(Mesh *mesh, const vec3s *vertices, const uint32_t *indices, size_t count,
                       Item *items) {
    for (size_t i = 0; i < count; i++, indices += 3) {
        vec3s a = vertices[indices[0]], b = vertices[indices[1]], c = vertices[indices[2]];
        if (!has_area(a, b, c)) continue;
        Box box = merge(merge(point_box(a), point_box(b)), point_box(c));
        Item *item = &items[mesh->triangle_count++];
        memcpy(item, &box, sizeof box);
        item->triangle = (uint32_t)i;
        for (int axis = 0; axis < 3; axis++)
            mesh->has_large_triangles |= box.high[axis] - box.low[axis] > LARGE_TRIANGLE;
    }
}

static void fill_leaf(Leaf *leaf, Span span, const vec3s *vertices, const uint32_t *indices) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        for (int corner = 0; corner < 3; corner++) {
            vec3s v = lane < span.count ? vertices[indices[span.items[lane].triangle * 3 + corner]]
                                        : vec3_of(NAN, NAN, NAN);
            for (int axis = 0; axis < 3; axis++) leaf->at[corner][axis][lane] = v.raw[axis];
        }
    }
}

/* Moves the finished tree into memory of its exact size, where no vector spans two cache lines. */
static GaitStatus store_tree(Mesh *mesh, const Builder *builder, const vec3s *vertices,
                             const uint32_t *indices) {
    if (builder->out_of_memory) return GAIT_NO_MEMORY;
    mesh->node_count = builder->nodes.count;
    mesh->leaf_count = builder->leaves.count;
    mesh->nodes = aligned_alloc(sizeof(float[LANES]), mesh->node_count * sizeof(Node));
    mesh->leaves = aligned_alloc(sizeof(float[LANES]), mesh->leaf_count * sizeof(Leaf));
    if (!mesh->nodes || !mesh->leaves) return GAIT_NO_MEMORY;
    memcpy(mesh->nodes, builder->nodes.items, mesh->node_count * sizeof(Node));
    for (size_t i = 0; i < mesh->leaf_count; i++)
        fill_leaf(&mesh->leaves[i], builder->leaves.items[i], vertices, indices);
    return GAIT_OK;
}

GaitStatus mesh_build(Mesh *mesh, const vec3s *vertices, const uint32_t *indices,
                      size_t triangle_count) {
    Item *items = malloc(triangle_count * sizeof *items);
    if (!items) return GAIT_NO_MEMORY;
    list_items(mesh, vertices, indices, triangle_count, items);
    if (mesh->triangle_count == 0) {
        free(items);
        return GAIT_BAD_DATA;
    }
    Range all = range_of(items, (uint32_t)mesh->triangle_count);
    mesh->min = vec3_of(all.bounds.low[0], all.bounds.low[1], all.bounds.low[2]);
    mesh->max = vec3_of(all.bounds.high[0], all.bounds.high[1], all.bounds.high[2]);
    mesh->reach = fmaxf(glms_vec3_max(mesh->max), -glms_vec3_min(mesh->min));

    Builder builder = {0};
    Siblings top;
    build(&builder, all, 0, &top);
    add_parent(&builder, &top);
    mesh->root = top.children[0];
    GaitStatus status = store_tree(mesh, &builder, vertices, indices);
    free(builder.nodes.items);
    free(builder.leaves.items);
    free(items);
    return status;
}
