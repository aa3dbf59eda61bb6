/* Rays against a mesh. Each corner is sheared so that the ray runs along an axis, and each edge's
 * side is then a product that its two triangles compute alike: no ray can slip between them. */
#include "collision/batch.h"
#include "collision/kernels.h"
#include "collision/walk.h"

typedef struct Shear {
    int axes[3]; /* the ray runs mostly along the last */
    Vectors coarse, fine;
    Floats x, y, z;
} Shear;

WIDE Shear shear_of(const MeshRay *ray, const Path *path) {
    vec3s size = arm_extent(ray->direction, 0);
    int z = size.y > size.x;
    z = size.z > size.raw[z] ? 2 : z;
    int x = z == 2 ? 0 : z + 1, y = 3 - x - z;
    SplitPoint origin = split_point(ray->origin);
    const float *coarse = origin.coarse.raw, *fine = origin.fine.raw;
    float inverse = lane3(&path->inverse, 0).raw[z];
    return (Shear){{x, y, z},
                   splat3(vec3_of(coarse[x], coarse[y], coarse[z])),
                   splat3(vec3_of(fine[x], fine[y], fine[z])),
                   splat(ray->direction.raw[x] * inverse),
                   splat(ray->direction.raw[y] * inverse),
                   splat(inverse)};
}

WIDE Vectors sheared(const Shear *shear, const float (*corner)[LANES]) {
    Vectors at = {load(corner[shear->axes[0]]), load(corner[shear->axes[1]]),
                  load(corner[shear->axes[2]])};
    at = sub3(sub3(at, shear->coarse), shear->fine);
    return (Vectors){at.x - shear->x * at.z, at.y - shear->y * at.z, at.z};
}

WIDE Flags straddles(Floats a, Floats b, Floats c) {
    return both(at_most(least(least(a, b), c), splat(0)), at_most(splat(0), most(most(a, b), c)));
}

/* In doubles, for a triangle whose corners are too far off for floats to place its plane. */
static float plane_distance(const Mesh *mesh, uint32_t triangle, const MeshRay *ray) {
    Point normal = mesh_normal(mesh, triangle);
    vec3s corner = leaf_corner(&mesh->leaves[triangle / LANES], (int)(triangle % LANES), 0);
    return (float)(point_dot(normal, point_subtract(point_from_vec3(corner), ray->origin)) /
                   point_dot(normal, point_from_vec3(ray->direction)));
}

WIDE void hit_leaf(const Shear *shear, const Mesh *mesh, uint32_t index, MeshRay *ray) {
    const Leaf *leaf = &mesh->leaves[index];
    Vectors a = sheared(shear, leaf->at[0]), b = sheared(shear, leaf->at[1]),
            c = sheared(shear, leaf->at[2]);
    Floats u = c.x * b.y - c.y * b.x, v = a.x * c.y - a.y * c.x, w = b.x * a.y - b.y * a.x;
    Flags inside =
        either(at_most(splat(0), least(least(u, v), w)), at_most(most(most(u, v), w), splat(0)));
    if (!mask_of(inside)) return;
    /* A triangle seen edge on can round to zeros for a ray that is in its plane but beside it. */
    inside = both(inside, both(straddles(a.x, b.x, c.x), straddles(a.y, b.y, c.y)));
    Floats distance = (u * a.z + v * b.z + w * c.z) * shear->z / (u + v + w);
    if (mesh->has_large_triangles) {
        FOR_LANES (lane, mask_of(inside) & large_lanes(mesh, leaf_boxes(leaf))) {
            distance[lane] = plane_distance(mesh, index * LANES + lane, ray);
        }
    }
    inside = both(inside, below(distance, splat(INFINITY)));
    inside =
        both(inside, both(at_most(splat(0), distance), at_most(distance, splat(ray->distance))));
    if (!mask_of(inside)) return;
    unsigned lane = least_lane(distance, mask_of(inside));
    uint32_t triangle = index * LANES + lane;
    if (distance[lane] == ray->distance && triangle > ray->triangle) return;
    ray->distance = fabsf(distance[lane]);
    ray->triangle = triangle;
}

bool KERNEL(mesh_ray)(const Mesh *mesh, MeshRay *ray) {
    Path path = path_of(mesh, ray->origin, vec3_of(0, 0, 0), ray->direction);
    Shear shear = shear_of(ray, &path);
    Pending stack[WALK_STACK];
    PathWalk walk = path_walk_start(mesh, stack);
    ray->triangle = UINT32_MAX;
    for (uint32_t leaf; (leaf = path_walk_next(&walk, stack, &path, ray->distance)) != NO_LEAF;)
        hit_leaf(&shear, mesh, leaf, ray);
    return ray->triangle != UINT32_MAX;
}
