/* Rays against a space. */
#include "collision/kernels/kernels.h"
#include "collision/mesh/height_tiles.h"
#include "collision/one_way.h"
#include "collision/query.h"
#include "collision/sides.h"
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

/* In the body's coordinates. `ray` has its direction and its limit. */
static inline __attribute__((always_inline)) bool
ray_hits(const Cast *cast, const Entry *entry, Point start, MeshRay *ray, Point *round_normal) {
    SplitPoint origin = split_point(start);
    ray->coarse = float4_of(origin.coarse);
    ray->fine = float4_of(origin.fine);
    return shape_is_convex(entry->body.shape)
               ? ray_hits_solid(cast, entry, start, ray, round_normal)
               : cast->space->kernels->mesh_ray(entry->surface, ray);
}

static vec3s facing_normal(vec3s across, vec3s direction) {
    float square = glms_vec3_norm2(across);
    if (square < 1e-35f) return glms_vec3_sub(glms_vec3_zero(), direction);
    /* Adding zero turns a negative zero into a plain one. */
    return float4_to_vec3(
        float4_of(across) / copysignf(sqrtf(square), -glms_vec3_dot(across, direction)) + 0);
}

static bool is_top(const Cast *cast, const Entry *entry, const MeshRay *ray,
                   const Point *round_normal) {
    if (ray->triangle == STARTED_INSIDE) return false;
    vec3s up = filtered_up(&cast->filter, entry);
    Point across =
        ray->triangle == ON_ROUND ? *round_normal : mesh_normal(entry->surface, ray->triangle);
    vec3s normal = facing_normal(vec3_from_point(across), float4_to_vec3(ray->direction));
    return glms_vec3_dot(normal, up) >= ONE_WAY_MIN_UP &&
           !entry_is_underside(cast->space, entry, ray->triangle, up);
}

/* Goes on through every surface of a one-way body that is not a top. */
static __attribute__((noinline)) bool ray_hits_top(const Cast *cast, const Entry *entry,
                                                   Point start, MeshRay *ray, Point *round_normal) {
    for (double passed = cast->filter.one_way_start; passed <= cast->limit;) {
        ray->distance = (float)(cast->limit - passed);
        Point from = point_along(start, float4_to_vec3(ray->direction), passed);
        if (!ray_hits(cast, entry, from, ray, round_normal)) return false;
        passed += ray->distance;
        if (is_top(cast, entry, ray, round_normal)) {
            ray->distance = fminf((float)passed, cast->limit);
            return true;
        }
        if (shape_is_convex(entry->body.shape)) return false;
        passed += CROSSING_TOLERANCE;
    }
    return false;
}

static inline __attribute__((always_inline)) void test_body(const Entry *entry, void *context) {
    RayCast *ray = context;
    Cast *cast = &ray->cast;
    if (!admits_body(&cast->filter, &entry->body)) return;
    BodyPlacement storage;
    const BodyPlacement *placement = filtered_placement(&cast->filter, entry, &storage);
    Point start = placement_to_local(placement, cast->origin), round_normal;
    MeshRay local;
    local.direction = float4_of(placement_local_direction(placement, cast->direction));
    local.distance = cast->limit;
    bool hits = entry->body.one_way && cast->filter.gravity
                    ? ray_hits_top(cast, entry, start, &local, &round_normal)
                    : ray_hits(cast, entry, start, &local, &round_normal);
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
