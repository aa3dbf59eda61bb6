/* Which side of a mesh's surfaces a ray ends on, by counting what it crosses. */
#include "collision/kernels/kernels.h"
#include "collision/kernels/region_walk.h"
#include "collision/query.h"
#include "collision/tree/search.h"

/* In metres: faces that are this close along a ray are crossed together. */
#define SAME_PLACE 1e-3f

/* A ray that crosses more than this gives up, and reports no change. */
#define MAX_CROSSINGS 64

/* In a mesh's coordinates. */
typedef struct Ray {
    Point origin;
    vec3s direction;
} Ray;

static Ray local_ray(const Pose *pose, Point origin, vec3s direction) {
    BodyPlacement placement = placement_of(pose);
    return (Ray){placement_to_local(&placement, origin),
                 placement_local_direction(&placement, direction)};
}

static bool cast(const Space *space, const Mesh *mesh, Ray ray, float distance, MeshRay *met) {
    SplitPoint from = split_point(ray.origin);
    *met = (MeshRay){quad_of(from.coarse), quad_of(from.fine), quad_of(ray.direction), distance, 0};
    return space->kernels->mesh_ray(mesh, met);
}

bool space_ray_meets(const Space *space, const Body *body, const Pose *pose, Point origin,
                     vec3s direction) {
    MeshRay met;
    return cast(space, body->mesh, local_ray(pose, origin, direction), INFINITY, &met);
}

/* How many edges of a triangle a point is on, to within SAME_PLACE, or -1 if it is off the
 * triangle. */
static int edges_at(const Leaf *leaf, int lane, Point point) {
    Point normal = leaf_normal(leaf, lane);
    double area = sqrt(point_dot(normal, normal));
    int edges = 0;
    for (int corner = 0; corner < 3; corner++) {
        Point from = point_from_vec3(leaf_corner(leaf, lane, corner));
        Point to = point_from_vec3(leaf_corner(leaf, lane, (corner + 1) % 3));
        Point inward = point_cross(normal, point_subtract(to, from));
        Point offset = point_subtract(point, from);
        double inside = point_dot(inward, offset) / sqrt(point_dot(inward, inward));
        if (fabs(point_dot(normal, offset)) > SAME_PLACE * area || inside < -SAME_PLACE) return -1;
        edges += inside < SAME_PLACE;
    }
    return edges;
}

/* The surfaces through a ray's origin, by whether they face along it or against it. */
typedef struct Surfaces {
    int along, against;
} Surfaces;

/* Two triangles that share an edge there are one surface, and so are all that share a corner. */
static Surfaces surfaces_at(const Mesh *mesh, Ray ray) {
    int halves[2] = {0}, met[2] = {0};
    RegionWalk walk;
    region_walk_start(&walk, mesh, region_around(ray.origin, glms_vec3_fill(SAME_PLACE)));
    for (uint32_t index; (index = region_walk_next(&walk)) != NO_LEAF;) {
        const Leaf *leaf = &mesh->leaves[index];
        for (int lane = 0; lane < LANES && !isnan(leaf->at[0][0][lane]); lane++) {
            int edges = edges_at(leaf, lane, ray.origin);
            if (edges < 0) continue;
            bool against = point_dot(leaf_normal(leaf, lane), point_from_vec3(ray.direction)) < 0;
            halves[against] += edges < 2 ? 2 - edges : 0;
            met[against] = 1;
        }
    }
    return (Surfaces){halves[0] > 1 ? halves[0] / 2 : met[0],
                      halves[1] > 1 ? halves[1] / 2 : met[1]};
}

/* Surfaces that are crossed one way cancel those crossed the other, which holds for solids that
 * overlap or abut, whether they face in or out. A mesh whose surfaces all face both ways is judged
 * by parity. */
bool space_ray_changes_side(const Space *space, const Body *body, const Pose *pose, Point origin,
                            vec3s direction, float distance) {
    Ray ray = local_ray(pose, origin, direction);
    int crossings = 0, winding = 0;
    bool two_sided = true;
    for (MeshRay met; distance > 0 && cast(space, body->mesh, ray, distance, &met); crossings++) {
        if (crossings == MAX_CROSSINGS) return false;
        ray.origin = point_along(ray.origin, ray.direction, met.distance);
        Surfaces surfaces = surfaces_at(body->mesh, ray);
        winding += surfaces.along - surfaces.against;
        two_sided &= surfaces.along == surfaces.against;
        ray.origin = point_along(ray.origin, ray.direction, SAME_PLACE);
        distance -= met.distance + SAME_PLACE;
    }
    return two_sided ? crossings % 2 : winding != 0;
}
