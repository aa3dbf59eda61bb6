/* A box's first touch of a mesh on a sweep, by the separating axis test. Along each of thirteen
 * axes, the box and a triangle overlap for one interval of the move. They touch where the last of
 * those intervals begins, unless another has already ended. */
#include "collision/kernels/sweep_walk.h"

typedef struct BoxSweep {
    Sweep sweep;
    vec3s half_size, direction; /* in the box's frame */
    vec3s corners[3];           /* of the first triangle touched, from the box as it touches */
} BoxSweep;

/* What the axes so far have shown, for each triangle. */
typedef struct Axes {
    /* The latest distance at which they begin to overlap. If they overlap along every axis from the
     * start, it is the greatest separation instead, which is negative. */
    Floats enter;
    Floats overlap_from, overlap_to; /* the distances between which it is more than a graze */
    Vectors normal;                  /* of the axis that gave `enter`, toward the box */
    Flags missed;
} Axes;

/* The axis has any length. With none, it is all NaN, and changes nothing. */
static void test_axis(const BoxSweep *box, const Batch *batch, const Vectors *given, Axes *axes) {
    Floats squared = dot3(*given, *given);
    Vectors axis = scale3(*given, wide_select(wide_less(splat(TINY), squared),
                                              1.0f / wide_sqrt(squared), splat(NAN)));
    Floats a = dot3(axis, batch->corners[0]), b = dot3(axis, batch->corners[1]),
           c = dot3(axis, batch->corners[2]);
    Floats low = wide_min(wide_min(a, b), c), high = wide_max(wide_max(a, b), c);
    Floats extent = dot3((Vectors){wide_abs(axis.x), wide_abs(axis.y), wide_abs(axis.z)},
                         splat3(box->half_size));
    Vectors normal = negate3_if(wide_less(-high, low), axis);
    Floats separation = wide_max(low, -high) - extent;
    Floats approach = -dot3(normal, splat3(box->direction));

    /* An overlap this shallow is a graze, so that a box can slide over seams. A box with no
     * thickness is given some instead, so that it cannot slip through them. */
    Floats graze = wide_min(splat(SWEEP_TOLERANCE), extent / 4 - SWEEP_TOLERANCE);
    Flags apart = wide_less_equal(-graze, separation);
    axes->missed = wide_or(axes->missed,
                           wide_and(apart, wide_less_equal(approach, splat(SWEEP_MIN_APPROACH))));
    Floats enter = wide_select(apart, wide_max(separation / approach, splat(0)),
                               wide_min(splat(-TINY), separation));
    Flags later = wide_less(axes->enter, enter);
    axes->enter = wide_select(later, enter, axes->enter);
    axes->normal = select3(later, normal, axes->normal);
    Flags closing = wide_less(splat(0), approach);
    Floats way_out = wide_select(closing, separation + (high - low) + 2 * extent, -separation);
    Floats per_metre = 1.0f / wide_abs(approach);
    axes->overlap_from =
        wide_max(wide_and(closing, (separation + graze) * per_metre), axes->overlap_from);
    axes->overlap_to = wide_min((way_out - graze) * per_metre, axes->overlap_to);
}

/* Gives the lanes that touch, with the distances and normals of the touches. */
WIDE unsigned test_axes(const BoxSweep *box, const Batch *batch, WideContact *found) {
    Floats zero = splat(0), one = splat(1);
    Axes axes = {splat(-INFINITY), zero, splat(INFINITY), batch->normal, zero};
    test_axis(box, batch, &batch->normal, &axes);
    const Vectors box_axes[3] = {{one, zero, zero}, {zero, one, zero}, {zero, zero, one}};
    for (int i = 0; i < 3; i++) test_axis(box, batch, &box_axes[i], &axes);
    for (int i = 0; i < 9; i++) {
        Vectors across = cross3(box_axes[i / 3], batch->edges[i % 3]);
        test_axis(box, batch, &across, &axes);
    }
    Flags closing =
        wide_less(dot3(axes.normal, splat3(box->direction)), splat(-SWEEP_MIN_APPROACH));
    *found = (WideContact){.normal = axes.normal, .distance = wide_max(axes.enter, zero)};
    return mask_of(wide_and(closing, wide_less_equal(axes.overlap_from, axes.overlap_to))) &
           ~mask_of(axes.missed);
}

static void sweep_candidates(Sweep *sweep, const Candidates *from, float start, Floats enter,
                             Floats leave) {
    (void)leave;
    BoxSweep *box = (BoxSweep *)sweep;
    Vectors corners[3];
    view_corners(from, &sweep->move->shape.frame, corners);
    Batch batch = batch_of(corners[0], corners[1], corners[2]);
    WideContact found;
    unsigned lanes = from->lanes & test_axes(box, &batch, &found);
    Floats moved = found.distance;
    found.distance = wide_max(moved + start, enter);
    if (!keep_nearest(from->ids, lanes, &batch, &found, sweep->first)) return;
    unsigned lane = min_lane(found.distance, lanes);
    for (int i = 0; i < 3; i++)
        box->corners[i] = vec3_add_scaled(lane3(&corners[i], lane), box->direction, -moved[lane]);
}

bool KERNEL(mesh_sweep_box)(const Mesh *mesh, const MeshSweep *move, Contact *first) {
    const Frame *frame = &move->shape.frame;
    vec3s half_size = *move->box_half_size;
    vec3s extent = box_half_extent(frame, half_size, 2 * SWEEP_TOLERANCE);
    BoxSweep box = {sweep_of(move, extent, first), .half_size = half_size,
                    .direction = move->direction};
    SweptBounds path = sweep_bounds(&box.sweep, mesh);
    CastScratch scratch;
    CastWalk walk = cast_walk_start(mesh, mesh->kind == MESH_HEIGHTFIELD, &scratch);
    for (FoundLeaf found; cast_walk_next(&walk, &path, first->distance, &found);)
        sweep_leaf(&box.sweep, &path, mesh, found, sweep_candidates);
    if (first->triangle == UINT32_MAX) return false;
    first->point =
        vec3_add_scaled(clipped_center(box.corners, half_size), move->direction, first->distance);
    return true;
}
