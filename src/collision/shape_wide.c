/* Capsule sweeps and overlaps against a mesh, a leaf at a time. */
#include "collision/batch.h"
#include "collision/kernels.h"
#include "collision/walk.h"

WIDE Vectors view_corner(const float (*corner)[LANES], const Frame *view, SplitPoint origin) {
    return turn_inward(view, sub3(sub3(load3(corner), splat3(origin.coarse)), splat3(origin.fine)));
}

WIDE Batch view_leaf(const Leaf *leaf, const Frame *view, SplitPoint origin) {
    return batch_of(view_corner(leaf->at[0], view, origin), view_corner(leaf->at[1], view, origin),
                    view_corner(leaf->at[2], view, origin));
}

WIDE vec3s extent_of(const Upright *shape) {
    return arm_extent(glms_vec3_scale(shape->frame.y, shape->half_length),
                      shape->radius + 2 * SWEEP_TOLERANCE);
}

/* Triangles ready for a test: some lanes of a leaf, or the pieces of one large triangle. */
typedef struct Candidates {
    const Leaf *leaf;
    unsigned lanes;
    SplitPoint origin;
    uint32_t id; /* of lane 0, or of the large triangle */
    bool pieces;
} Candidates;

static Candidates cut_large(Candidates whole, unsigned lane, Region region, Leaf *pieces) {
    *pieces = (Leaf){0};
    Clip clip = {region.low, region.high, whole.origin.coarse, (float *)pieces, LANES};
    unsigned lanes = (1u << clip_triangle(whole.leaf, (int)lane, &clip)) - 1;
    return (Candidates){pieces, lanes, {.fine = whole.origin.fine}, whole.id + lane, true};
}

/* Keeps the touch of least gap. True if one of these lanes now holds it. */
WIDE bool keep_least(const Candidates *from, unsigned lanes, const Batch *batch, Touches *touches,
                     Contact *best) {
    if (!lanes) return false;
    unsigned lane = least_lane(touches->gap, lanes);
    uint32_t id = from->id + (from->pieces ? 0 : lane);
    float gap = touches->gap[lane];
    if (gap > best->gap || (gap == best->gap && id >= best->triangle)) return false;
    Vectors faces = touched_faces(batch, touches);
    write_contact(best, touches, &faces, lane);
    best->triangle = id;
    return true;
}

static void overlap_candidates(const Candidates *from, const Upright *shape, Contact *deepest) {
    if (!from->lanes) return;
    Batch batch = view_leaf(from->leaf, &shape->frame, from->origin);
    Touches touches = batch_nearest(&batch, shape->half_length, shape->radius);
    keep_least(from, from->lanes, &batch, &touches, deepest);
}

bool KERNEL(mesh_overlap)(const Mesh *mesh, const Upright *shape, Contact *deepest) {
    Region region = region_around(shape->frame.origin, extent_of(shape));
    *deepest = (Contact){.triangle = UINT32_MAX};
    RegionWalk walk;
    region_walk_start(&walk, mesh, region);
    for (uint32_t index; (index = region_walk_next(&walk)) != NO_LEAF;) {
        const Leaf *leaf = &mesh->leaves[index];
        Boxes boxes = leaf_boxes(leaf);
        unsigned lanes = lanes_touching(boxes, &region), large = lanes & large_lanes(mesh, boxes);
        Candidates small = {leaf, lanes & ~large, split_point(shape->frame.origin), index * LANES,
                            false};
        overlap_candidates(&small, shape, deepest);
        FOR_LANES (lane, large) {
            Leaf pieces;
            Candidates cut = cut_large(small, lane, region, &pieces);
            overlap_candidates(&cut, shape, deepest);
        }
    }
    return deepest->triangle != UINT32_MAX;
}

/* Triangles further along a sweep than this, in metres, are measured from nearer by. */
#define NEAR_START 8.0f

typedef struct Sweeper {
    const MeshSweep *sweep;
    vec3s direction, extent; /* in the mesh's coordinates */
    SplitPoint origin;
    Contact *first;
} Sweeper;

/* The candidates' origin is `start` along the sweep, which keeps a long one precise. */
static void sweep_candidates(const Sweeper *sweeper, const Candidates *from, float start,
                             Floats enter) {
    if (!from->lanes) return;
    const MeshSweep *sweep = sweeper->sweep;
    Batch batch = view_leaf(from->leaf, &sweep->shape.frame, from->origin);
    Touches touches;
    float limit = sweeper->first->gap * (1 + 1e-6f) - start;
    unsigned lanes = batch_sweep(&batch, from->lanes, &sweep->shape, sweep->direction,
                                 enter - start, limit, true, &touches);
    if (!lanes) return;
    touches.gap = most(touches.gap + start, enter);
    if (keep_least(from, lanes, &batch, &touches, sweeper->first))
        sweeper->first->point = vec3_add_scaled(sweeper->first->point, sweep->direction, start);
}

static Point sweep_point(const Sweeper *sweeper, float distance) {
    return point_along(sweeper->sweep->shape.frame.origin, sweeper->direction, distance);
}

static void sweep_large(const Sweeper *sweeper, Candidates whole, unsigned lane, float enter,
                        float leave) {
    vec3s reach = arm_extent(glms_vec3_scale(sweeper->direction, (leave - enter) / 2), 0);
    Region region = region_around(sweep_point(sweeper, (enter + leave) / 2),
                                  glms_vec3_add(reach, sweeper->extent));
    whole.origin = split_point(sweep_point(sweeper, enter));
    Leaf pieces;
    Candidates cut = cut_large(whole, lane, region, &pieces);
    sweep_candidates(sweeper, &cut, enter, splat(enter));
}

/* Only the choice of lanes depends on what has been hit so far, never the arithmetic. */
WIDE void sweep_leaf(const Sweeper *sweeper, const Path *path, const Mesh *mesh, uint32_t index) {
    const Leaf *leaf = &mesh->leaves[index];
    union {
        Boxes boxes;
        float bounds[2][3][LANES];
    } each = {leaf_boxes(leaf)};
    Spans spans = path_spans(path, (const float(*)[3][LANES])each.bounds, sweeper->sweep->distance);
    unsigned met = mask_of(at_most(spans.enter, spans.leave));
    unsigned lanes = met & mask_of(at_most(spans.enter, splat(sweeper->first->gap)));
    if (!lanes) return;
    unsigned large = lanes & large_lanes(mesh, each.boxes);
    Candidates small = {leaf, lanes & ~large, sweeper->origin, index * LANES, false};
    float start = 0;
    if (!(met & mask_of(below(spans.enter, splat(NEAR_START))))) {
        start = spans.enter[least_lane(spans.enter, met)];
        small.origin = split_point(sweep_point(sweeper, start));
    }
    sweep_candidates(sweeper, &small, start, spans.enter);
    FOR_LANES (lane, large) sweep_large(sweeper, small, lane, spans.enter[lane], spans.leave[lane]);
}

bool KERNEL(mesh_sweep)(const Mesh *mesh, const MeshSweep *sweep, Contact *first) {
    const Upright *shape = &sweep->shape;
    Sweeper sweeper = {sweep, frame_outward(&shape->frame, sweep->direction), extent_of(shape),
                       split_point(shape->frame.origin), first};
    Path path = path_of(mesh, shape->frame.origin, sweeper.extent, sweeper.direction);
    *first = (Contact){.gap = sweep->limit, .triangle = UINT32_MAX};
    Pending stack[WALK_STACK];
    PathWalk walk = path_walk_start(mesh, stack);
    for (uint32_t leaf; (leaf = path_walk_next(&walk, stack, &path, first->gap)) != NO_LEAF;)
        sweep_leaf(&sweeper, &path, mesh, leaf);
    return first->triangle != UINT32_MAX;
}
