#include "collision/mesh/hull.h"

#include "collision/mesh/mesh_tree.h"
#include "collision/mesh/quickhull.h"

#include <xxhash.h>

/* Flat points that have been turned and rounded to floats are a few steps of the grid thick. */
#define ROUNDING_STEPS 16

static GaitStatus check_points(const vec3s *points, size_t count, Text *error) {
    if (count > HULL_MAX_POINTS) {
        text_add(error, "a hull can be made from at most %d points, not %zu", HULL_MAX_POINTS,
                 count);
        return GAIT_TOO_LARGE;
    }
    if (count < 4) {
        text_add(error, "a hull needs at least 4 points, not %zu", count);
        return GAIT_BAD_VALUE;
    }
    for (size_t i = 0; i < count; i++) {
        if (point_within(point_from_vec3(points[i]), HULL_MAX_COORDINATE)) continue;
        text_add(error, "point %zu of %zu must be finite and within %g m of the hull's origin",
                 i + 1, count, HULL_MAX_COORDINATE);
        return GAIT_BAD_VALUE;
    }
    return GAIT_OK;
}

/* The spacing of floats at the largest coordinate, which is a power of two. */
static double grid_step(const vec3s *points, size_t count) {
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = glm_max(largest, glms_vec3_max(glms_vec3_abs(points[i])));
    int exponent;
    frexpf(largest, &exponent);
    return ldexp(1, exponent - GRID_BITS);
}

static HullPlane plane_of(const HullFace *face, const vec3s *points) {
    Point normal = {(double)face->normal[0], (double)face->normal[1], (double)face->normal[2]};
    double length = sqrt(point_dot(normal, normal));
    normal = (Point){normal.x / length, normal.y / length, normal.z / length};
    return (HullPlane){normal, point_dot(normal, point_from_vec3(points[face->corners[0]]))};
}

/* The arrays have room for the hull's corners, and for its triangles. */
static GaitStatus fill_mesh(const Quickhull *hull, double step, vec3s *points, HullPlane *planes,
                            uint32_t *indices, Mesh **out) {
    for (uint32_t i = 0; i < hull->point_count; i++)
        for (int axis = 0; axis < 3; axis++)
            points[i].raw[axis] = (float)(hull->points[i].at[axis] * step);
    size_t count = 0;
    for (const HullFace *face = hull->faces.items; face < hull->faces.items + hull->faces.count;
         face++) {
        if (face->removed) continue;
        for (int i = 0; i < 3; i++) indices[3 * count + i] = face->corners[i];
        planes[count++] = plane_of(face, points);
    }
    return mesh_create(points, hull->point_count, indices, count, out);
}

static GaitStatus create_mesh(const Quickhull *hull, double step, Mesh **out) {
    size_t triangle_count = 2 * (size_t)hull->point_count - 4; /* by Euler's formula */
    vec3s *points = memory_alloc(hull->point_count * sizeof *points);
    HullPlane *planes = memory_alloc(triangle_count * sizeof *planes);
    uint32_t *indices = memory_alloc(3 * triangle_count * sizeof *indices);
    GaitStatus status = points && planes && indices
                            ? fill_mesh(hull, step, points, planes, indices, out)
                            : GAIT_NO_MEMORY;
    memory_free(indices);
    if (status) {
        memory_free(points);
        memory_free(planes);
        return status;
    }
    Mesh *mesh = *out;
    mesh->kind = MESH_HULL;
    mesh->points = points;
    mesh->point_count = hull->point_count;
    mesh->planes = planes;
    mesh->hash = XXH3_64bits_withSeed(points, hull->point_count * sizeof *points, MESH_HULL);
    return GAIT_OK;
}

GaitStatus hull_create(const vec3s *points, size_t count, Mesh **out, Text *error) {
    GaitStatus status = check_points(points, count, error);
    if (status) return status;
    Quickhull hull = {.points = memory_alloc(count * sizeof(GridPoint)),
                      .point_count = (uint32_t)count};
    if (!hull.points) return GAIT_NO_MEMORY;
    double step = grid_step(points, count);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            hull.points[i].at[axis] = (int32_t)round(points[i].raw[axis] / step);
    double min_thickness = fmax(HULL_MIN_THICKNESS, ROUNDING_STEPS * step);
    status = quickhull_build(&hull, min_thickness / step);
    if (status == GAIT_BAD_VALUE)
        text_add(error, "the hull is flat: its points are all within %.2g m of one plane",
                 min_thickness);
    if (!status) status = create_mesh(&hull, step, out);
    quickhull_free(&hull);
    memory_free(hull.points);
    return status;
}

const vec3s *hull_points(const Mesh *hull, size_t *count) {
    *count = hull->point_count;
    return hull->points;
}

const HullPlane *hull_planes(const Mesh *hull) { return hull->planes; }
