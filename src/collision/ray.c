/* Rays against a space. */
#include "collision/kernels/kernels.h"
#include "collision/mesh/height_tiles.h"
#include "collision/query.h"
#include "collision/tree/search.h"

/* In place of a triangle: the ray hit a round shape, or started inside a convex one. */
#define ON_ROUND UINT32_MAX
#define STARTED_INSIDE (UINT32_MAX - 1)

typedef struct RayCast {
    Cast cast;
    /* Where it hit the nearest body. */
    uint32_t triangle;
    Point round_normal; /* in the body's coordinates */
} RayCast;

static bool ray_hits_solid(const Cast *cast, const Entry *entry, Point origin, MeshRay *ray,
                           Point *round_normal) {
    vec3s direction = float4_to_vec3(ray->direction);
    RayResult result =
        entry->surface ? polyhedron_ray(&entry->body, origin, direction)
                       : round_ray(&entry->body, origin, direction, &ray->distance, round_normal);
    if (result == RAY_STARTS_OUTSIDE) return cast->space->kernels->mesh_ray(entry->surface, ray);
    if (result == RAY_STARTS_INSIDE) ray->distance = 0;
    ray->triangle = result == RAY_HITS ? ON_ROUND : STARTED_INSIDE;
    return result != RAY_MISSES;
}

static inline __attribute__((always_inline)) void test_body(const Entry *entry, void *context) {
    RayCast *ray = context;
    Cast *cast = &ray->cast;
    if (!admits_body(&cast->filter, &entry->body)) return;
    BodyPlacement storage;
    const BodyPlacement *placement = filtered_placement(&cast->filter, entry, &storage);
    Point start = placement_to_local(placement, cast->origin);
    SplitPoint origin = split_point(start);
    MeshRay local = {float4_of(origin.coarse), float4_of(origin.fine),
                     float4_of(placement_local_direction(placement, cast->direction)), cast->limit,
                     0};
    Point round_normal;
    bool hits = shape_is_convex(entry->body.shape)
                    ? ray_hits_solid(cast, entry, start, &local, &round_normal)
                    : cast->space->kernels->mesh_ray(entry->surface, &local);
    if (!hits || !cast_accept(cast, entry, local.distance)) return;
    ray->triangle = local.triangle;
    if (local.triangle == ON_ROUND) ray->round_normal = round_normal;
}

/* In the world, of any length, and facing either way. */
static Point hit_normal(const RayCast *ray) {
    const Cast *cast = &ray->cast;
    BodyPlacement storage;
    const BodyPlacement *placement = filtered_placement(&cast->filter, cast->nearest, &storage);
    if (ray->triangle == STARTED_INSIDE) return point_from_vec3(cast->direction);
    if (ray->triangle == ON_ROUND) return placement_turn(placement, ray->round_normal);
    return placement_turn(placement, mesh_normal(cast->nearest->surface, ray->triangle));
}

static vec3s facing_normal(vec3s across, vec3s direction) {
    float square = glms_vec3_norm2(across);
    if (square < 1e-35f) return glms_vec3_sub(glms_vec3_zero(), direction);
    /* Adding zero turns a negative zero into a plain one. */
    return float4_to_vec3(
        float4_of(across) / copysignf(sqrtf(square), -glms_vec3_dot(across, direction)) + 0);
}

bool space_cast_ray(const Space *space, Point origin, vec3s direction, float distance,
                    Filter filter, Hit *hit) {
    RayCast ray;
    ray.cast = (Cast){space, origin, direction, distance, filter, NULL};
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
