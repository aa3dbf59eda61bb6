/* Rays against a mesh. Each corner is sheared so that the ray runs along an axis, and each edge's
 * side is then a product that its two triangles compute alike: no ray can slip between them. */
#include "collision/kernels/cast_walk.h"
#include "collision/kernels/kernels.h"

typedef struct Shear {
    Vectors coarse; /* the origin, as floats */
    Vectors fine;   /* the rest of it, sheared */
    Floats x, y;    /* for each metre along z */
    size_t rows[3]; /* of a corner, in bytes; the ray runs mostly along the last */
    float z;        /* the distance along the ray for each metre along z */
} Shear;

WIDE Shear shear_of(const MeshRay *ray) {
    /* By whether x is less than y, y than z, and z than x. */
    static const _Alignas(Float4) int32_t orders[8][4] = {
        {0, 1, 2}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {1, 2, 0}, {0, 1, 2}};
    Float4 direction = ray->direction, size = float4_abs(direction);
    const int32_t *order =
        orders[float4_movemask(float4_less(size, simde_mm_shuffle_ps(size, size, 0xc9))) & 7];
    simde__m128i shuffle = simde_mm_loadu_si128(order);
    Float4 along = simde_mm_permutevar_ps(direction, shuffle), slope = along / along[2];
    Float4 fine = simde_mm_permutevar_ps(ray->fine, shuffle), aside = fine - slope * fine[2];
    return (Shear){
        .coarse = splat_float4(simde_mm_permutevar_ps(ray->coarse, shuffle)),
        .fine = {splat(aside[0]), splat(aside[1]), splat(fine[2])},
        .x = splat(slope[0]),
        .y = splat(slope[1]),
        .rows = {order[0] * sizeof(Floats), order[1] * sizeof(Floats), order[2] * sizeof(Floats)},
        .z = 1 / along[2]};
}

/* Its z is from the coarse origin. */
WIDE Vectors sheared(const Shear *shear, const float (*corner)[LANES]) {
    Vectors at = sub3(load_rows(corner, shear->rows), shear->coarse);
    return (Vectors){at.x - shear->fine.x - shear->x * at.z, at.y - shear->fine.y - shear->y * at.z,
                     at.z};
}

/* Not above zero where zero is within the range of three numbers. */
WIDE Floats range_distance(Floats a, Floats b, Floats c) {
    return wide_max(wide_min(wide_min(a, b), c), -wide_max(wide_max(a, b), c));
}

/* In doubles, for a triangle whose corners are too far off for floats to place its plane. */
RARE float plane_distance(const Leaf *leaf, int lane, const MeshRay *ray) {
    Point normal = leaf_normal(leaf, lane);
    vec3s corner = leaf_corner(leaf, lane, 0);
    Point origin =
        point_add(point_from_vec3(float4_to_vec3(ray->coarse)), float4_to_vec3(ray->fine));
    return (float)(point_dot(normal, point_subtract(point_from_vec3(corner), origin)) /
                   point_dot(normal, point_from_vec3(float4_to_vec3(ray->direction))));
}

WIDE void hit_leaf(const Shear *shear, const Mesh *mesh, FoundLeaf found, MeshRay *ray) {
    const Leaf *leaf = found.leaf;
    Vectors a = sheared(shear, leaf->at[0]), b = sheared(shear, leaf->at[1]),
            c = sheared(shear, leaf->at[2]);
    Floats u = c.x * b.y - c.y * b.x, v = a.x * c.y - a.y * c.x, w = b.x * a.y - b.y * a.x;
    Floats outside = wide_min(-wide_min(wide_min(u, v), w), wide_max(wide_max(u, v), w));
    if (!mask_of(wide_less_equal(outside, splat(0)))) return;
    /* A triangle seen edge on can round to zeros for a ray that is in its plane but beside it. */
    outside =
        wide_max(wide_max(range_distance(a.x, b.x, c.x), range_distance(a.y, b.y, c.y)), outside);
    unsigned lanes = mask_of(wide_less_equal(outside, splat(0)));
    _Alignas(Floats) float distances[LANES];
    store(distances, ((u * a.z + v * b.z + w * c.z) / (u + v + w) - shear->fine.z) * shear->z);
    unsigned large = mesh->has_large_triangles ? large_lanes(mesh, leaf_boxes(leaf)) : 0;
    FOR_LANES (lane, lanes) {
        uint32_t triangle = found.first_triangle + lane;
        float distance = large >> lane & 1 ? plane_distance(leaf, (int)lane, ray) : distances[lane];
        /* NaN fails here, and an infinity below. */
        if (!(distance >= 0 && distance <= ray->distance)) continue;
        if (distance == ray->distance && (triangle > ray->triangle || distance == INFINITY))
            continue;
        ray->distance = fabsf(distance);
        ray->triangle = triangle;
    }
}

WIDE bool cast_ray(const Mesh *mesh, bool tiled, MeshRay *ray) {
    SweptBounds path = swept_bounds_of(mesh, ray->coarse, float4_splat(0), ray->direction);
    CastScratch scratch;
    CastWalk walk = cast_walk_start(mesh, tiled, &scratch);
    ray->triangle = UINT32_MAX;
    Shear shear = shear_of(ray);
    for (FoundLeaf found; cast_walk_next(&walk, &path, ray->distance, &found);)
        hit_leaf(&shear, mesh, found, ray);
    return ray->triangle != UINT32_MAX;
}

RARE bool cast_ray_at_tiles(const Mesh *field, MeshRay *ray) { return cast_ray(field, true, ray); }

bool KERNEL(mesh_ray)(const Mesh *mesh, MeshRay *ray) {
    return mesh->leaves ? cast_ray(mesh, false, ray) : cast_ray_at_tiles(mesh, ray);
}
