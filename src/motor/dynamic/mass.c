#include "motor/dynamic/mass.h"

#include "math/rotation.h"
#include "platform/memory.h"

/* Jacobi's method converges quadratically, so this is ample for three dimensions. */
#define JACOBI_SWEEPS 8

/* The mean of xx, xy, ... zz over a shape, about its centroid. */
typedef struct Covariance {
    double of[3][3];
} Covariance;

static double coordinate(Point p, int axis) { return axis == 0 ? p.x : axis == 1 ? p.y : p.z; }

/* The mean of xx, yy and zz over a shape that is symmetric in each. */
static vec3s primitive_variance(const Body *body) {
    float r = body->radius, height = body->height;
    if (body->shape == BODY_BOX)
        return glms_vec3_divs(glms_vec3_mul(body->half_size, body->half_size), 3);
    if (body->shape == BODY_SPHERE) return glms_vec3_fill(r * r / 5);
    if (body->shape == BODY_CYLINDER) return vec3_of(r * r / 4, height * height / 12, r * r / 4);
    /* A cylinder, and two half spheres whose centroids are 3r/8 beyond its ends. */
    float half = height / 2 - r, caps = 2 * r / (2 * r + 3 * half);
    float across = glm_lerp(r * r / 4, r * r / 5, caps);
    float along = glm_lerp(half * half / 3, half * half + 3 * half * r / 4 + r * r / 5, caps);
    return vec3_of(across, along, across);
}

/* Sums the tetrahedra between each triangle and the first corner. */
static Covariance hull_covariance(const vec3s *corners, size_t triangles, vec3s *centroid) {
    Point apex = point_from_vec3(corners[0]), mean = {0};
    Covariance covariance = {0};
    double total = 0;
    for (size_t t = 0; t < triangles; t++) {
        Point p[4] = {{0}};
        for (int k = 0; k < 3; k++) {
            p[k] = point_subtract(point_from_vec3(corners[3 * t + k]), apex);
            p[3] = point_sum(p[3], p[k]);
        }
        double volume = point_dot(p[0], point_cross(p[1], p[2]));
        total += volume;
        mean = point_sum(mean, point_lerp((Point){0}, p[3], volume / 4));
        for (int i = 0; i < 9; i++)
            for (int k = 0; k < 4; k++)
                covariance.of[i / 3][i % 3] +=
                    volume / 20 * coordinate(p[k], i / 3) * coordinate(p[k], i % 3);
    }
    mean = point_lerp((Point){0}, mean, 1 / total);
    for (int i = 0; i < 9; i++) {
        double *element = &covariance.of[i / 3][i % 3];
        *element = *element / total - coordinate(mean, i / 3) * coordinate(mean, i % 3);
    }
    *centroid = vec3_from_point(point_sum(apex, mean));
    return covariance;
}

/* One of Jacobi's rotations: turns the axes about one of them, so that the other two do not covary.
 * Gives that turn. */
static versors rotate_axes(Covariance *covariance, int axis) {
    int p = (axis + 1) % 3, q = (axis + 2) % 3;
    double(*a)[3] = covariance->of, pq = a[p][q], half_difference = (a[p][p] - a[q][q]) / 2;
    if (pq == 0) return ROTATION_NONE;
    double root = sqrt(half_difference * half_difference + pq * pq);
    double tangent = pq / (half_difference + copysign(root, half_difference));
    double c = 1 / sqrt(1 + tangent * tangent), s = tangent * c;
    double with_p = a[axis][p], with_q = a[axis][q];
    a[p][p] += tangent * pq, a[q][q] -= tangent * pq;
    a[p][q] = a[q][p] = 0;
    a[axis][p] = a[p][axis] = c * with_p + s * with_q;
    a[axis][q] = a[q][axis] = c * with_q - s * with_p;
    versors turn = {.w = (float)(1 + c)};
    turn.raw[axis] = (float)s;
    return glms_quat_normalize(turn);
}

/* As primitive_variance, along the principal axes. It sets those and the centre. */
static bool hull_variance(const Mesh *hull, MassProperties *out, vec3s *variance) {
    size_t triangles = mesh_triangle_count(hull);
    vec3s *corners = memory_calloc(3 * triangles, sizeof *corners);
    if (!corners) return false;
    mesh_copy_triangles(hull, corners);
    Covariance covariance = hull_covariance(corners, triangles, &out->center_of_mass);
    memory_free(corners);
    for (int i = 0; i < 3 * JACOBI_SWEEPS; i++)
        out->inertia_rotation = glms_quat_normalize(
            glms_quat_mul(out->inertia_rotation, rotate_axes(&covariance, i % 3)));
    for (int i = 0; i < 3; i++) variance->raw[i] = (float)covariance.of[i][i];
    return true;
}

bool mass_properties_of_shape(const Body *body, MassProperties *out) {
    *out = (MassProperties){body->mass, .inertia_rotation = ROTATION_NONE};
    vec3s v;
    if (body->shape != BODY_HULL)
        v = primitive_variance(body);
    else if (!hull_variance(body->mesh, out, &v))
        return false;
    out->inertia =
        glms_vec3_clamp(glms_vec3_scale(vec3_of(v.y + v.z, v.x + v.z, v.x + v.y), body->mass),
                        BODY_MIN_INERTIA, BODY_MAX_INERTIA);
    return true;
}
