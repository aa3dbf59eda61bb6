/* Rays against a space. */
#include "collision/kernels/kernels.h"
#include "collision/query.h"
#include "collision/tree/search.h"

/* In place of a triangle: the ray met a sphere, or started inside a solid. */
#define ON_SPHERE UINT32_MAX
#define WITHIN_SOLID (UINT32_MAX - 1)

typedef struct RayCast {
    Cast cast;
    uint32_t triangle; /* of the body met */
} RayCast;

static bool ray_hits_sphere(const Body *sphere, Point origin, MeshRay *ray) {
    double enter, leave;
    if (!sphere_line(sphere->radius, origin, quad_vector(ray->direction), &enter, &leave) ||
        leave <= 0 || (float)enter > ray->distance)
        return false;
    ray->distance = enter < 0 ? 0 : (float)enter;
    ray->triangle = enter < 0 ? WITHIN_SOLID : ON_SPHERE;
    return true;
}

static bool ray_hits_solid(const Cast *cast, const Entry *entry, Point origin, MeshRay *ray) {
    if (entry->body.shape == BODY_SPHERE) return ray_hits_sphere(&entry->body, origin, ray);
    RayStart start = box_ray_start(&entry->body, origin, quad_vector(ray->direction));
    if (start == RAY_OUTSIDE) return cast->space->kernels->mesh_ray(entry->surface, ray);
    ray->distance = 0;
    ray->triangle = WITHIN_SOLID;
    return start == RAY_INSIDE;
}

static inline __attribute__((always_inline)) void test_body(const Entry *entry, void *context) {
    RayCast *ray = context;
    Cast *cast = &ray->cast;
    if (!admits_body(&cast->filter, &entry->body)) return;
    BodyPlacement storage;
    const BodyPlacement *placement = filtered_placement(&cast->filter, entry, &storage);
    Point start = placement_to_local(placement, cast->origin);
    SplitPoint origin = split_point(start);
    MeshRay local = {quad_of(origin.coarse), quad_of(origin.fine),
                     quad_of(placement_local_direction(placement, cast->direction)), cast->limit,
                     0};
    bool hits = entry->body.shape == BODY_MESH
                    ? cast->space->kernels->mesh_ray(entry->surface, &local)
                    : ray_hits_solid(cast, entry, start, &local);
    if (hits && cast_accept(cast, entry, local.distance)) ray->triangle = local.triangle;
}

/* In the world, of any length, and facing either way. */
static Point hit_normal(const RayCast *ray) {
    const Cast *cast = &ray->cast;
    BodyPlacement storage;
    const BodyPlacement *placement = filtered_placement(&cast->filter, cast->nearest, &storage);
    if (ray->triangle == WITHIN_SOLID) return point_from_vec3(cast->direction);
    if (ray->triangle == ON_SPHERE)
        return point_along(point_subtract(cast->origin, placement->position), cast->direction,
                           cast->limit);
    return placement_turn(placement, mesh_normal(cast->nearest->surface, ray->triangle));
}

static vec3s facing_normal(vec3s across, vec3s direction) {
    float square = glms_vec3_norm2(across);
    if (square < 1e-35f) return glms_vec3_sub(glms_vec3_zero(), direction);
    /* Adding zero turns a negative zero into a plain one. */
    return quad_vector(
        quad_of(across) / copysignf(sqrtf(square), -glms_vec3_dot(across, direction)) + 0);
}

bool space_cast_ray(const Space *space, Point origin, vec3s direction, float distance,
                    Filter filter, Hit *hit) {
    RayCast ray = {{space, origin, direction, distance, filter, NULL}, 0};
    cast_search(&ray.cast, vec3_of(0, 0, 0), test_body);
    if (!ray.cast.nearest) return false;
    vec3s normal = facing_normal(vec3_from_point(hit_normal(&ray)), direction);
    *hit = (Hit){point_along(origin, direction, ray.cast.limit),
                 normal,
                 normal,
                 ray.cast.limit,
                 ray.cast.nearest->body.id,
                 0};
    return true;
}
