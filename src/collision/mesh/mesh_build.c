#include "collision/mesh/mesh_build.h"
#include "base/array.h"

#include "collision/mesh/mesh_split.h"

/* Below this depth ranges are halved, which keeps any input within MESH_MAX_DEPTH. */
#define COSTED_DEPTH 40

/* A node of the binary tree. Both arrays are indexed by how many lanes of a wide node it is given.
 */
typedef struct BinaryNode {
    Aabb bounds;
    uint32_t children[2];          /* for a leaf, the first is LEAF_FLAG and its index */
    float costs[LANES + 1];        /* of the wide nodes then needed below */
    uint8_t left_lanes[LANES + 1]; /* its first child's share, or 0 if it is best made a node */
} BinaryNode;

typedef struct LeafItems {
    const Item *items;
    uint32_t count;
} LeafItems;

typedef struct Builder {
    ARRAY(BinaryNode) binary_nodes;
    ARRAY(Node) nodes;
    ARRAY(LeafItems) leaves;
    bool out_of_memory;
} Builder;

static void plan_lanes(BinaryNode *binary, const BinaryNode *left, const BinaryNode *right) {
    for (int lanes = LANES; lanes > 1; lanes--) {
        binary->costs[lanes] = INFINITY;
        for (int left_count = 1; left_count < lanes; left_count++) {
            float cost = left->costs[left_count] + right->costs[lanes - left_count];
            binary->left_lanes[lanes] =
                cost < binary->costs[lanes] ? left_count : binary->left_lanes[lanes];
            binary->costs[lanes] = cost < binary->costs[lanes] ? cost : binary->costs[lanes];
        }
    }
    binary->costs[1] = cost_of(binary->bounds, 1) + binary->costs[LANES];
    for (int lanes = 2; lanes < LANES; lanes++) {
        if (binary->costs[lanes] <= binary->costs[1]) continue;
        binary->costs[lanes] = binary->costs[1];
        binary->left_lanes[lanes] = 0;
    }
}

/* Gives the index of the range's binary node. */
static uint32_t add_binary_node(Builder *builder, Range range, int depth) {
    BinaryNode binary = {.bounds = range.bounds};
    if (range.count <= LANES) {
        binary.children[0] = LEAF_FLAG | (uint32_t)builder->leaves.count;
        builder->out_of_memory |=
            !array_push(&builder->leaves, (LeafItems){range.items, range.count});
    } else {
        Range sides[2];
        if (depth >= COSTED_DEPTH || !split_by_cost(range, sides)) split_in_half(range, sides);
        for (int i = 0; i < 2; i++)
            binary.children[i] = add_binary_node(builder, sides[i], depth + 1);
        if (builder->out_of_memory) return 0;
        plan_lanes(&binary, &builder->binary_nodes.items[binary.children[0]],
                   &builder->binary_nodes.items[binary.children[1]]);
    }
    builder->out_of_memory |= !array_push(&builder->binary_nodes, binary);
    return (uint32_t)builder->binary_nodes.count - 1;
}

void node_set_lane(Node *node, int lane, Aabb box, uint32_t child) {
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[0][axis][lane] = box.low[axis];
        node->bounds[1][axis][lane] = box.high[axis];
    }
    node->children[lane] = child;
}

static uint32_t add_node(Builder *builder, const BinaryNode *binary);

/* Spreads a binary node over some lanes of a node. */
static void fill_lanes(Builder *builder, const BinaryNode *binary, Node *node, int first,
                       int lanes) {
    int left = binary->left_lanes[lanes];
    if (left) {
        fill_lanes(builder, &builder->binary_nodes.items[binary->children[0]], node, first, left);
        fill_lanes(builder, &builder->binary_nodes.items[binary->children[1]], node, first + left,
                   lanes - left);
        return;
    }
    bool is_leaf = binary->children[0] & LEAF_FLAG;
    node_set_lane(node, first, binary->bounds,
                  is_leaf ? binary->children[0] : add_node(builder, binary));
    for (int lane = first + 1; lane < first + lanes; lane++)
        node_set_lane(node, lane, aabb_empty(), 0);
}

/* Gives its offset in bytes, which is below LEAF_FLAG for MESH_MAX_TRIANGLES. */
static uint32_t add_node(Builder *builder, const BinaryNode *binary) {
    Node node;
    fill_lanes(builder, binary, &node, 0, LANES);
    builder->out_of_memory |= !array_push(&builder->nodes, node);
    return (uint32_t)((builder->nodes.count - 1) * sizeof node);
}

static bool has_area(vec3s a, vec3s b, vec3s c) {
    Point u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    Point v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return u.y * v.z != u.z * v.y || u.z * v.x != u.x * v.z || u.x * v.y != u.y * v.x;
}

static void list_items(Mesh *mesh, const vec3s *vertices, const uint32_t *indices, size_t count,
                       Item *items) {
    for (size_t i = 0; i < count; i++, indices += 3) {
        vec3s a = vertices[indices[0]], b = vertices[indices[1]], c = vertices[indices[2]];
        if (!has_area(a, b, c)) continue;
        Aabb box = aabb_merge(aabb_merge(aabb_of_point(float4_of(a)), aabb_of_point(float4_of(b))),
                              aabb_of_point(float4_of(c)));
        Item *item = &items[mesh->triangle_count++];
        memcpy(item, &box, sizeof box);
        item->triangle = (uint32_t)i;
        for (int axis = 0; axis < 3; axis++)
            mesh->has_large_triangles |= box.high[axis] - box.low[axis] > LARGE_TRIANGLE;
    }
}

static void fill_leaf(Leaf *leaf, LeafItems own, const vec3s *vertices, const uint32_t *indices) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        for (int corner = 0; corner < 3; corner++) {
            vec3s v = lane < own.count ? vertices[indices[own.items[lane].triangle * 3 + corner]]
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
    mesh->nodes = memory_alloc_aligned(sizeof(float[LANES]), mesh->node_count * sizeof(Node));
    mesh->leaves = memory_alloc_aligned(sizeof(float[LANES]), mesh->leaf_count * sizeof(Leaf));
    if (!mesh->nodes || !mesh->leaves) return GAIT_NO_MEMORY;
    memcpy(mesh->nodes, builder->nodes.items, mesh->node_count * sizeof(Node));
    for (size_t i = 0; i < mesh->leaf_count; i++)
        fill_leaf(&mesh->leaves[i], builder->leaves.items[i], vertices, indices);
    return GAIT_OK;
}

Mesh *mesh_allocate(MeshKind kind) {
    Mesh *mesh = memory_calloc(1, sizeof *mesh);
    if (!mesh) return NULL;
    mesh->kind = kind;
    atomic_init(&mesh->references, 1);
    return mesh;
}

void mesh_set_bounds(Mesh *mesh, Aabb bounds) {
    mesh->min = float4_to_vec3(bounds.low);
    mesh->max = float4_to_vec3(bounds.high);
    mesh->max_coordinate = fmaxf(glms_vec3_max(mesh->max), -glms_vec3_min(mesh->min));
}

GaitStatus mesh_build(Mesh *mesh, const vec3s *vertices, const uint32_t *indices,
                      size_t triangle_count) {
    Item *items = memory_alloc(triangle_count * sizeof *items);
    if (!items) return GAIT_NO_MEMORY;
    list_items(mesh, vertices, indices, triangle_count, items);
    if (mesh->triangle_count == 0) {
        memory_free(items);
        return GAIT_BAD_DATA;
    }
    Range all = range_of(items, (uint32_t)mesh->triangle_count);
    mesh_set_bounds(mesh, all.bounds);

    Builder builder = {0};
    uint32_t top = add_binary_node(&builder, all, 0);
    if (!builder.out_of_memory) mesh->root = add_node(&builder, &builder.binary_nodes.items[top]);
    GaitStatus status = store_tree(mesh, &builder, vertices, indices);
    memory_free(builder.binary_nodes.items);
    memory_free(builder.nodes.items);
    memory_free(builder.leaves.items);
    memory_free(items);
    return status;
}
