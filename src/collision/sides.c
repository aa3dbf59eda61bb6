/* Which side of a mesh's surfaces a ray ends on, by counting what it crosses. */
#include "collision/sides.h"

#include "collision/kernels/kernels.h"
#include "collision/kernels/region_walk.h"
#include "collision/tree/search.h"
#include "collision/triangles.h"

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
    *met = (MeshRay){float4_of(from.coarse), float4_of(from.fine), float4_of(ray.direction),
                     distance, 0};
    return space->kernels->mesh_ray(mesh, met);
}

bool space_ray_meets(const Space *space, const Body *body, const Pose *pose, Point origin,
                     vec3s direction) {
    MeshRay met;
    return cast(space, body->mesh, local_ray(pose, origin, direction), INFINITY, &met);
}

/* How many edges of a triangle a point is on, to within CROSSING_TOLERANCE, or -1 if it is off the
 * triangle. */
static int edges_at(const vec3s corners[3], Point normal, Point point) {
    double area = sqrt(point_dot(normal, normal));
    int edges = 0;
    for (int corner = 0; corner < 3; corner++) {
        Point from = point_from_vec3(corners[corner]);
        Point to = point_from_vec3(corners[(corner + 1) % 3]);
        Point inward = point_cross(normal, point_subtract(to, from));
        Point offset = point_subtract(point, from);
        double inside = point_dot(inward, offset) / sqrt(point_dot(inward, inward));
        if (fabs(point_dot(normal, offset)) > CROSSING_TOLERANCE * area ||
            inside < -CROSSING_TOLERANCE)
            return -1;
        edges += inside < CROSSING_TOLERANCE;
    }
    return edges;
}

/* The surfaces through a ray's origin, by whether they face along it or against it. */
typedef struct Surfaces {
    int along, against;
} Surfaces;

/* Both arrays are by whether a triangle faces against the ray. */
typedef struct SurfaceCount {
    Ray ray;
    int halves[2], any[2];
} SurfaceCount;

/* Two triangles that share an edge there are one surface, and so are all that share a corner. */
static void count_surface(const vec3s corners[3], uint32_t triangle, void *context) {
    (void)triangle;
    SurfaceCount *count = context;
    Point normal = triangle_normal(corners[0], corners[1], corners[2]);
    int edges = edges_at(corners, normal, count->ray.origin);
    if (edges < 0) return;
    bool against = point_dot(normal, point_from_vec3(count->ray.direction)) < 0;
    count->halves[against] += edges < 2 ? 2 - edges : 0;
    count->any[against] = 1;
}

static Surfaces surfaces_at(const Mesh *mesh, Ray ray) {
    SurfaceCount count = {.ray = ray};
    Region region = region_around(ray.origin, glms_vec3_fill(CROSSING_TOLERANCE));
    mesh_visit_triangles(mesh, region.low, region.high, count_surface, &count);
    return (Surfaces){count.halves[0] > 1 ? count.halves[0] / 2 : count.any[0],
                      count.halves[1] > 1 ? count.halves[1] / 2 : count.any[1]};
}

Crossings mesh_crossings(const Space *space, const Mesh *mesh, Point origin, vec3s direction,
                         float distance, int max_count) {
    Ray ray = {origin, direction};
    Crossings crossings = {.two_sided = true};
    for (MeshRay met; distance > 0 && cast(space, mesh, ray, distance, &met);) {
        if (++crossings.count > max_count) break;
        ray.origin = point_along(ray.origin, ray.direction, met.distance);
        Surfaces surfaces = surfaces_at(mesh, ray);
        crossings.winding += surfaces.along - surfaces.against;
        crossings.two_sided &= surfaces.along == surfaces.against;
        ray.origin = point_along(ray.origin, ray.direction, CROSSING_TOLERANCE);
        distance -= met.distance + CROSSING_TOLERANCE;
    }
    return crossings;
}

/* Surfaces that are crossed one way cancel those crossed the other, which holds for solids that
 * overlap or abut, whether they face in or out. A mesh whose surfaces all face both ways is judged
 * by parity. */
bool space_ray_changes_side(const Space *space, const Body *body, const Pose *pose, Point origin,
                            vec3s direction, float distance) {
    Ray ray = local_ray(pose, origin, direction);
    Crossings crossings =
        mesh_crossings(space, body->mesh, ray.origin, ray.direction, distance, MAX_CROSSINGS);
    if (crossings.count > MAX_CROSSINGS) return false;
    return crossings.two_sided ? crossings.count % 2 : crossings.winding != 0;
}
