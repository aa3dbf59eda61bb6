#include "collision/tree/body_tree.h"

bool body_tree_reserve(BodyTree *tree) {
    if (!array_reserve(&tree->nodes, 2 * tree->leaf_count + 3)) return false;
    if (tree->nodes.count == 0) tree->nodes.count = 1;
    return true;
}

static uint32_t take_node(BodyTree *tree) {
    uint32_t node = tree->unused;
    if (!node) return (uint32_t)tree->nodes.count++;
    tree->unused = tree->nodes.items[node].parent;
    return node;
}

static void release_node(BodyTree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->unused;
    tree->unused = node;
}

static void replace_child(BodyTree *tree, uint32_t parent, uint32_t old, uint32_t child) {
    BodyNode *nodes = tree->nodes.items;
    uint32_t *link =
        parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root;
    *link = child;
    nodes[child].parent = parent;
}

static double area(Bounds b) {
    double x = b.high[0] - b.low[0], y = b.high[1] - b.low[1], z = b.high[2] - b.low[2];
    return x * y + y * z + z * x;
}

static void refit(BodyNode *nodes, uint32_t node) {
    const BodyNode *a = &nodes[nodes[node].children[0]], *b = &nodes[nodes[node].children[1]];
    nodes[node].bounds = bounds_merge(a->bounds, b->bounds);
    nodes[node].height = 1 + (a->height > b->height ? a->height : b->height);
}

/* Swaps a node's lower child with a grandchild on the other side, where that restores its balance,
 * or keeps it and makes the boxes smaller. */
static void rotate_node(BodyTree *tree, uint32_t node) {
    BodyNode *nodes = tree->nodes.items;
    const uint32_t *children = nodes[node].children;
    bool second_is_taller = nodes[children[1]].height > nodes[children[0]].height;
    uint32_t tall = children[second_is_taller], low = children[!second_is_taller], best = 0;
    int excess = nodes[tall].height - nodes[low].height;
    if (excess == 0) return;
    double least_area = excess > 1 ? INFINITY : area(nodes[tall].bounds);
    for (int i = 0; i < 2; i++) {
        uint32_t rising = nodes[tall].children[i], staying = nodes[tall].children[!i];
        double new_area = area(bounds_merge(nodes[low].bounds, nodes[staying].bounds));
        if (nodes[rising].height < nodes[staying].height || new_area >= least_area) continue;
        least_area = new_area;
        best = rising;
    }
    if (!best) return;
    replace_child(tree, node, low, best);
    replace_child(tree, tall, best, low);
    refit(nodes, tall);
}

static void repair_upward(BodyTree *tree, uint32_t node) {
    for (; node; node = tree->nodes.items[node].parent) {
        rotate_node(tree, node);
        refit(tree->nodes.items, node);
    }
}

/* Growth decides; among boxes that already hold the new one, the smaller wins. */
static double joining_cost(const BodyNode *node, Bounds bounds) {
    return area(bounds_merge(node->bounds, bounds)) - (node->entry ? 0 : 0.99 * area(node->bounds));
}

uint32_t body_tree_insert(BodyTree *tree, Entry *entry, Bounds bounds) {
    BodyNode *nodes = tree->nodes.items;
    uint32_t leaf = take_node(tree), sibling = tree->root;
    nodes[leaf] = (BodyNode){.bounds = bounds, .entry = entry};
    tree->leaf_count++;
    if (!sibling) return tree->root = leaf;
    while (!nodes[sibling].entry) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[joining_cost(&nodes[children[1]], bounds) <
                           joining_cost(&nodes[children[0]], bounds)];
    }
    uint32_t parent = take_node(tree);
    nodes[parent] = (BodyNode){.children = {sibling, leaf}};
    replace_child(tree, nodes[sibling].parent, sibling, parent);
    nodes[sibling].parent = nodes[leaf].parent = parent;
    repair_upward(tree, parent);
    return leaf;
}

void body_tree_remove(BodyTree *tree, uint32_t leaf) {
    BodyNode *nodes = tree->nodes.items;
    uint32_t parent = nodes[leaf].parent;
    release_node(tree, leaf);
    tree->leaf_count--;
    if (!parent) {
        tree->root = 0;
        return;
    }
    uint32_t above = nodes[parent].parent;
    replace_child(tree, above, parent, nodes[parent].children[nodes[parent].children[0] == leaf]);
    release_node(tree, parent);
    repair_upward(tree, above);
}

Entry *body_walk_bounds(BodyWalk *walk, const Bounds *bounds) {
    while (walk->count > 0) {
        const BodyNode *node = &walk->nodes[walk->stack[--walk->count]];
        if (!bounds_touch(&node->bounds, bounds)) continue;
        if (node->entry) return node->entry;
        walk->stack[walk->count++] = node->children[0];
        walk->stack[walk->count++] = node->children[1];
    }
    return NULL;
}

static bool path_overlaps(const BodyPath *path, const double inverse[3], const Bounds *bounds,
                          double distance) {
    double enter = 0, leave = distance;
    for (int axis = 0; axis < 3; axis++) {
        double a = (bounds->low[axis] - path->start.high[axis]) * inverse[axis];
        double b = (bounds->high[axis] - path->start.low[axis]) * inverse[axis];
        double first = a < b ? a : b, last = a > b ? a : b;
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    /* The margin covers the rounding of the float tests that follow. */
    return enter <= leave * (1 + 1e-5);
}

static bool second_is_further(const Bounds *first, const Bounds *second, vec3s direction) {
    double ahead = 0;
    for (int axis = 0; axis < 3; axis++)
        ahead += (second->low[axis] + second->high[axis] - first->low[axis] - first->high[axis]) *
                 direction.raw[axis];
    return ahead > 0;
}

void body_tree_along(const BodyTree *tree, const BodyPath *path, const float *distance,
                     void (*visit)(const Entry *entry, void *context), void *context) {
    double inverse[3];
    for (int axis = 0; axis < 3; axis++)
        inverse[axis] = path->direction.raw[axis] == 0 ? 1e100 : 1.0 / path->direction.raw[axis];
    BodyWalk walk;
    for (body_walk_start(&walk, tree); walk.count > 0;) {
        const BodyNode *node = &walk.nodes[walk.stack[--walk.count]];
        if (!path_overlaps(path, inverse, &node->bounds, *distance)) continue;
        if (node->entry) {
            visit(node->entry, context);
            continue;
        }
        bool further = second_is_further(&walk.nodes[node->children[0]].bounds,
                                         &walk.nodes[node->children[1]].bounds, path->direction);
        walk.stack[walk.count++] = node->children[further];
        walk.stack[walk.count++] = node->children[!further];
    }
}
