/* Searches of a mesh's tree, by a box and along a path. */
#pragma once

#include "collision/view.h"
#include "collision/wide.h"

#define WALK_STACK (MESH_MAX_DEPTH * (LANES - 1) + 1)
#define NO_LEAF UINT32_MAX

/* A box in each lane. */
typedef struct Boxes {
    Vectors low, high;
} Boxes;

WIDE Boxes leaf_boxes(const Leaf *leaf) {
    Vectors a = load3(leaf->at[0]), b = load3(leaf->at[1]), c = load3(leaf->at[2]);
    return (Boxes){least3(least3(a, b), c), most3(most3(a, b), c)};
}

WIDE unsigned large_lanes(const Mesh *mesh, Boxes boxes) {
    if (!mesh->has_large_triangles) return 0;
    Vectors size = sub3(boxes.high, boxes.low);
    return mask_of(below(splat(LARGE_TRIANGLE), most(most(size.x, size.y), size.z)));
}

/* A box in a mesh's coordinates. */
typedef struct Region {
    vec3s low, high;
} Region;

/* Rounded outward. */
WIDE Region region_around(Point center, vec3s half) {
    vec3s middle = vec3_from_point(center);
    half = glms_vec3_add(half, glms_vec3_scale(arm_extent(middle, 0), 2.4e-7f));
    return (Region){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
}

WIDE unsigned lanes_touching(Boxes boxes, const Region *region) {
    return mask_of(
        both(at_most3(boxes.low, splat3(region->high)), at_most3(splat3(region->low), boxes.high)));
}

/* Gives the leaves that touch a region, in rising order. */
typedef struct RegionWalk {
    const Node *nodes;
    Region region;
    /* The path to the last leaf, with the lanes still to visit at each level. */
    int depth;
    struct {
        const Node *node;
        unsigned lanes;
    } path[MESH_MAX_DEPTH + 1];
    unsigned lane; /* of the last leaf, in path[depth].node */
} RegionWalk;

WIDE void region_walk_enter(RegionWalk *walk, uint32_t index) {
    const Node *node = &walk->nodes[index];
    Boxes boxes = {load3(node->bounds[0]), load3(node->bounds[1])};
    walk->path[++walk->depth].node = node;
    walk->path[walk->depth].lanes = lanes_touching(boxes, &walk->region);
}

WIDE void region_walk_start(RegionWalk *walk, const Mesh *mesh, Region region) {
    walk->nodes = mesh->nodes;
    walk->region = region;
    walk->depth = -1;
    region_walk_enter(walk, mesh->root);
}

WIDE uint32_t region_walk_next(RegionWalk *walk) {
    while (walk->depth >= 0) {
        unsigned lanes = walk->path[walk->depth].lanes;
        if (!lanes) {
            walk->depth--;
            continue;
        }
        walk->path[walk->depth].lanes = lanes & (lanes - 1);
        walk->lane = __builtin_ctz(lanes);
        uint32_t child = walk->path[walk->depth].node->children[walk->lane];
        if (child & LEAF_FLAG) return child & ~LEAF_FLAG;
        region_walk_enter(walk, child);
    }
    return NO_LEAF;
}

/* A box that moves along a direction, in the form that tests it against others. */
typedef struct Path {
    Vectors front, back; /* its leading and trailing corners at the start */
    Vectors inverse;     /* of the direction */
    bool reversed[3];    /* where it meets a box's high side first */
} Path;

WIDE Path path_of(const Mesh *mesh, Point origin, vec3s half, vec3s direction) {
    vec3s start = vec3_from_point(origin), lead, inverse;
    /* Wider than any rounding in the tests on triangles, so that the tree hides none of them. */
    float slack = 5e-7f * (mesh->reach + fabsf(start.x) + fabsf(start.y) + fabsf(start.z));
    Path path;
    for (int axis = 0; axis < 3; axis++) {
        float along = fabsf(direction.raw[axis]) < 1e-18f ? 1e-18f : direction.raw[axis];
        path.reversed[axis] = along < 0;
        inverse.raw[axis] = 1 / along;
        lead.raw[axis] = copysignf(half.raw[axis] + slack, along);
    }
    path.front = splat3(glms_vec3_add(start, lead));
    path.back = splat3(glms_vec3_sub(start, lead));
    path.inverse = splat3(inverse);
    return path;
}

typedef struct Spans {
    Floats enter, leave;
} Spans;

/* The part of a path, up to a distance, within each of eight boxes: [low or high][axis][lane]. */
WIDE Spans path_spans(const Path *path, const float (*bounds)[3][LANES], float distance) {
    const bool *reversed = path->reversed;
    Floats enter_x = (load(bounds[reversed[0]][0]) - path->front.x) * path->inverse.x;
    Floats enter_y = (load(bounds[reversed[1]][1]) - path->front.y) * path->inverse.y;
    Floats enter_z = (load(bounds[reversed[2]][2]) - path->front.z) * path->inverse.z;
    Floats leave_x = (load(bounds[!reversed[0]][0]) - path->back.x) * path->inverse.x;
    Floats leave_y = (load(bounds[!reversed[1]][1]) - path->back.y) * path->inverse.y;
    Floats leave_z = (load(bounds[!reversed[2]][2]) - path->back.z) * path->inverse.z;
    return (Spans){most(most(splat(0), enter_x), most(enter_y, enter_z)),
                   least(least(splat(distance), leave_x), least(leave_y, leave_z))};
}

typedef struct Pending {
    uint32_t child;
    float enter;
} Pending;

/* Gives the leaves that a path meets, nearer ones first. */
typedef struct PathWalk {
    const Node *nodes;
    Pending *top;
} PathWalk;

WIDE PathWalk path_walk_start(const Mesh *mesh, Pending stack[WALK_STACK]) {
    stack[0] = (Pending){mesh->root, 0};
    return (PathWalk){mesh->nodes, stack + 1};
}

/* Stacks all but the nearest of a node's lanes, farthest first, and gives the nearest. */
WIDE uint32_t path_walk_order(PathWalk *walk, const Node *node, Floats enter, unsigned lanes) {
    unsigned first = __builtin_ctz(lanes);
    lanes &= lanes - 1;
    if (!lanes) return node->children[first];
    Pending *bottom = walk->top;
    *walk->top++ = (Pending){node->children[first], enter[first]};
    FOR_LANES (lane, lanes) {
        Pending *place = walk->top++;
        for (; place > bottom && place[-1].enter < enter[lane]; place--) *place = place[-1];
        *place = (Pending){node->children[lane], enter[lane]};
    }
    return (--walk->top)->child;
}

WIDE uint32_t path_walk_next(PathWalk *walk, const Pending *stack, const Path *path, float limit) {
    while (walk->top > stack) {
        if ((--walk->top)->enter > limit) continue;
        uint32_t child = walk->top->child;
        while (!(child & LEAF_FLAG)) {
            const Node *node = &walk->nodes[child];
            Spans spans = path_spans(path, node->bounds, limit);
            unsigned lanes = mask_of(at_most(spans.enter, spans.leave));
            if (!lanes) break;
            child = path_walk_order(walk, node, spans.enter, lanes);
        }
        if (child & LEAF_FLAG) return child & ~LEAF_FLAG;
    }
    return NO_LEAF;
}
