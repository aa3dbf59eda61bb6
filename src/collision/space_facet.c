/* A body's triangle as a facet. */
#include "collision/query.h"
#include "collision/tree/store.h"

static void set_plane(Facet *facet, int lane, Point normal, double scale, Point through) {
    facet->planes[0][lane] = (float)(normal.x * scale);
    facet->planes[1][lane] = (float)(normal.y * scale);
    facet->planes[2][lane] = (float)(normal.z * scale);
    facet->planes[3][lane] = (float)(-point_dot(normal, through) * scale);
}

/* In doubles, so that the planes of a triangle of any size are true near the origin. */
bool space_facet(const Space *space, BodyId body, uint32_t triangle, Point origin, vec3s side,
                 float min_radius, Facet *facet) {
    const Entry *entry = space_entry(space, body);
    if (!entry || !entry->surface || !entry->surface->leaves) return false;
    const Leaf *leaf = &entry->surface->leaves[triangle / LANES];
    Point corners[3], edges[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            point_subtract(point_from_vec3(leaf_corner(leaf, (int)(triangle % LANES), i)), origin);
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = point_subtract(corners[(i + 1) % 3], corners[i]);
        lengths[i] = sqrt(point_dot(edges[i], edges[i]));
    }
    Point normal = point_cross(edges[0], edges[1]);
    double doubled_area = sqrt(point_dot(normal, normal));
    if (doubled_area <= min_radius * (lengths[0] + lengths[1] + lengths[2])) return false;
    for (int i = 0; i < 3; i++)
        set_plane(facet, i, point_cross(normal, edges[i]), 1 / (doubled_area * lengths[i]),
                  corners[i]);
    double facing = point_dot(normal, point_from_vec3(side)) < 0 ? -1 : 1;
    set_plane(facet, FACET_FACE, normal, facing / doubled_area, corners[0]);
    return true;
}
