#include "navigation/tile/resting.h"

/* An edge that is shorter than this in metres, seen from above, is vertical. So is a face whose
 * normal has less than this along up. */
#define VERTICAL 1e-7

RestingTriangle resting_triangle(const Point corners[3], double radius, double range) {
    Point normal =
        point_cross(point_subtract(corners[1], corners[0]), point_subtract(corners[2], corners[0]));
    double size = sqrt(point_dot(normal, normal)), sign = normal.y < 0 ? -1 : 1;
    double scale = size > 0 ? sign / size : 0;
    RestingTriangle triangle = {.normal = {normal.x * scale, normal.y * scale, normal.z * scale},
                                .radius = radius,
                                .range = range};
    for (int i = 0; i < 3; i++) {
        Point way = point_subtract(corners[(i + 1) % 3], corners[i]);
        double length = sqrt(way.x * way.x + way.z * way.z);
        if (length < VERTICAL) continue;
        double x = way.x / length, z = way.z / length;
        RestingEdge edge = {corners[i],
                            length,
                            x,
                            z,
                            sign * z,
                            -sign * x,
                            way.y / length,
                            way.y / sqrt(point_dot(way, way))};
        triangle.shift[triangle.edge_count] =
            radius * (triangle.normal.x * edge.across_x + triangle.normal.z * edge.across_z);
        triangle.edges[triangle.edge_count++] = edge;
    }
    triangle.has_face = triangle.edge_count == 3 && triangle.normal.y > VERTICAL;
    return triangle;
}

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* The sphere cuts the edge's vertical plane in a circle, which rests on the edge or on an end. */
static void rest_on_edge(const RestingEdge *edge, double along, double circle2, Resting *resting) {
    double lean = sqrt(circle2) * edge->sine;
    double at = clamp(along + lean, 0, edge->length), rest2 = circle2 - (at - along) * (at - along);
    if (rest2 < 0) return;
    double contact = edge->start.y + at * edge->grade, above = contact + sqrt(rest2);
    if (above > resting->above) resting->above = above, resting->contact = contact;
    at = clamp(along - lean, 0, edge->length), rest2 = circle2 - (at - along) * (at - along);
    double below = edge->start.y + at * edge->grade - sqrt(rest2 > 0 ? rest2 : 0);
    if (below < resting->below) resting->below = below;
}

bool resting_heights(const RestingTriangle *triangle, double x, double z, Resting *resting) {
    const RestingEdge *edges = triangle->edges;
    double across[3], radius = triangle->radius;
    bool on_top = triangle->has_face, on_bottom = on_top, in_range = on_top;
    for (int i = 0; i < triangle->edge_count; i++) {
        across[i] =
            (x - edges[i].start.x) * edges[i].across_x + (z - edges[i].start.z) * edges[i].across_z;
        in_range &= across[i] >= 0;
        on_top &= across[i] >= triangle->shift[i];
        on_bottom &= across[i] >= -triangle->shift[i];
    }
    *resting = (Resting){-INFINITY, INFINITY, 0, on_top};
    for (int i = 0; i < triangle->edge_count && !(on_top && on_bottom); i++) {
        double circle2 = radius * radius - across[i] * across[i];
        if (circle2 < 0) continue;
        double along =
            (x - edges[i].start.x) * edges[i].along_x + (z - edges[i].start.z) * edges[i].along_z;
        double beyond = along - clamp(along, 0, edges[i].length);
        in_range |= across[i] * across[i] + beyond * beyond < triangle->range * triangle->range;
        rest_on_edge(&edges[i], along, circle2, resting);
    }
    if (on_top || on_bottom) {
        Point normal = triangle->normal, start = edges[0].start;
        double off_plane = normal.x * (x - start.x) + normal.z * (z - start.z),
               steep = 1 / normal.y;
        if (on_top) {
            resting->above = start.y + (radius - off_plane) * steep;
            resting->contact = resting->above - radius * normal.y;
        }
        if (on_bottom) resting->below = start.y - (radius + off_plane) * steep;
    }
    return in_range && resting->below <= resting->above;
}
