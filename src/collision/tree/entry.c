#include "collision/tree/entry.h"

#include "collision/shapes/round.h"

/* Added to every body's bounds, to cover the rounding of the tests against it. */
#define BOUNDS_MARGIN 1e-3

static GaitStatus box_surface(vec3s half, const Entry *previous, Mesh **out) {
    if (previous && previous->body.shape == BODY_BOX &&
        vec3_equal(previous->body.half_size, half)) {
        *out = mesh_retain(previous->surface);
        return GAIT_OK;
    }
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i].raw[axis] = i >> axis & 1 ? half.raw[axis] : -half.raw[axis];
    GaitStatus status = mesh_create(corners, 8, indices, 12, out);
    return status == GAIT_BAD_DATA ? GAIT_BAD_VALUE : status;
}

GaitStatus entry_set_surface(Entry *entry, const Body *body, const Entry *previous) {
    Mesh *surface = shape_has_mesh(body->shape) ? mesh_retain(body->mesh) : NULL;
    GaitStatus status =
        body->shape == BODY_BOX ? box_surface(body->half_size, previous, &surface) : GAIT_OK;
    if (status) return status;
    mesh_release(entry->surface);
    entry->surface = surface;
    return GAIT_OK;
}

void entry_set_body(Entry *entry, const Body *body) {
    entry->body = *body;
    if (!shape_has_mesh(body->shape)) entry->body.mesh = NULL;
}

GaitStatus entry_create(const Body *body, const Entry *previous, Entry **out) {
    Entry *entry = memory_calloc(1, sizeof *entry);
    if (!entry) return GAIT_NO_MEMORY;
    entry_set_body(entry, body);
    GaitStatus status = entry_set_surface(entry, body, previous);
    if (status == GAIT_OK)
        *out = entry;
    else
        memory_free(entry);
    return status;
}

void entry_destroy(Entry *entry) {
    mesh_release(entry->surface);
    memory_free(entry);
}

static Bounds round_bounds(const Body *body, const BodyPlacement *placement) {
    Round round = round_of(body);
    const double axis[3] = {placement->axes[1].x, placement->axes[1].y, placement->axes[1].z};
    Bounds bounds = bounds_around(placement->position, vec3_of(0, 0, 0));
    for (int i = 0; i < 3; i++) {
        double sine =
            sqrt(axis[(i + 1) % 3] * axis[(i + 1) % 3] + axis[(i + 2) % 3] * axis[(i + 2) % 3]);
        double half =
            round.half_height * fabs(axis[i]) + round.core_radius * sine + round.convex_radius;
        bounds.low[i] -= half;
        bounds.high[i] += half;
    }
    return bounds;
}

/* As entry_radius, but without a sphere's or a capsule's own radius, which a turn does not move. */
static double core_radius(const Entry *entry) {
    if (entry->surface) return 2 * entry->surface->max_coordinate;
    Round round = round_of(&entry->body);
    return round.core_radius + round.half_height;
}

float entry_radius(const Entry *entry) {
    return (float)(core_radius(entry) +
                   (entry->surface ? 0 : round_of(&entry->body).convex_radius));
}

static Bounds placed_bounds(const Entry *entry, const BodyPlacement *placement) {
    const Mesh *surface = entry->surface;
    Bounds bounds = bounds_around(placement->position, vec3_of(0, 0, 0));
    if (!surface) return round_bounds(&entry->body, placement);
    for (int from = 0; from < 3; from++) {
        Point axis = placement->axes[from];
        const double parts[3] = {axis.x, axis.y, axis.z};
        for (int to = 0; to < 3; to++) {
            double a = parts[to] * surface->min.raw[from], b = parts[to] * surface->max.raw[from];
            bounds.low[to] += a < b ? a : b;
            bounds.high[to] += a < b ? b : a;
        }
    }
    return bounds;
}

static Bounds swept_bounds(const Entry *entry) {
    const Body *body = &entry->body;
    Bounds bounds = placed_bounds(entry, &entry->placement);
    if (poses_equal(&body->pose, &body->settled)) return bounds_grown(bounds, BOUNDS_MARGIN);
    BodyPlacement before = placement_of(&body->settled);
    bounds = bounds_merge(bounds, placed_bounds(entry, &before));
    if (rotations_equal(body->pose.rotation, body->settled.rotation))
        return bounds_grown(bounds, BOUNDS_MARGIN);
    /* A turning point strays from the straight line by less than its distance from the origin times
     * this sine. */
    double cosine = glms_quat_dot(body->pose.rotation, body->settled.rotation);
    double sine = sqrt(fmax(1 - cosine * cosine, 0) + 1e-6);
    return bounds_grown(bounds, BOUNDS_MARGIN + core_radius(entry) * sine);
}

void entry_follow_pose(Entry *entry) {
    entry->placement = placement_of(&entry->body.pose);
    entry->bounds = swept_bounds(entry);
}
