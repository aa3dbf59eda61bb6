#include "collision/mesh_tree.h"

#include <string.h>

/* Each of a box's six sides adds at most one corner. */
#define MAX_CORNERS 9

typedef struct Polygon {
    int count;
    double corners[MAX_CORNERS][3];
} Polygon;

/* Keeps the part where `side` times the coordinate is at most `side` times the limit. */
static void cut(const Polygon *whole, int axis, double side, double limit, Polygon *kept) {
    kept->count = 0;
    for (int i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        const double *from = whole->corners[before], *to = whole->corners[i];
        double from_out = side * (from[axis] - limit), to_out = side * (to[axis] - limit);
        if ((from_out > 0) != (to_out > 0) && kept->count < MAX_CORNERS) {
            double share = from_out / (from_out - to_out);
            double *crossing = kept->corners[kept->count++];
            for (int k = 0; k < 3; k++) crossing[k] = from[k] + (to[k] - from[k]) * share;
        }
        if (to_out <= 0 && kept->count < MAX_CORNERS)
            memcpy(kept->corners[kept->count++], to, sizeof(double[3]));
    }
}

/* The new edges are kept well away from whatever asked, and off its middle. */
static const double below = 1, above[3] = {2, 4, 8};

/* Far from its edges, one small triangle of the same plane does for a large one. */
static bool stand_in(const Polygon *triangle, vec3s low, vec3s high, Polygon *small) {
    const double *a = triangle->corners[0], *b = triangle->corners[1], *c = triangle->corners[2];
    double normal[3];
    for (int k = 0, u = 1, v = 2; k < 3; u = v, v = k++)
        normal[k] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    int w = fabs(normal[1]) > fabs(normal[0]);
    w = fabs(normal[2]) > fabs(normal[w]) ? 2 : w;
    int u = (w + 1) % 3, v = (w + 2) % 3;
    double scale = 1 / normal[w];
    double span = (double)high.raw[u] - low.raw[u] + high.raw[v] - low.raw[v] + 4 * below;
    for (int k = 0; k < 3; k++) {
        double *corner = small->corners[k];
        corner[u] = low.raw[u] - below + (k == 1 ? span : 0);
        corner[v] = low.raw[v] - below + (k == 2 ? span : 0);
        double du = corner[u] - a[u], dv = corner[v] - a[v];
        double of_b = (du * (c[v] - a[v]) - dv * (c[u] - a[u])) * scale;
        double of_c = (dv * (b[u] - a[u]) - du * (b[v] - a[v])) * scale;
        if (!(of_b >= 0 && of_c >= 0 && of_b + of_c <= 1)) return false;
        corner[w] = a[w] + of_b * (b[w] - a[w]) + of_c * (c[w] - a[w]);
    }
    small->count = 3;
    return true;
}

/* Whether the box is wholly beyond one of the triangle's edges, seen along some axis. */
static bool is_beside(const Polygon *triangle, vec3s low, vec3s high) {
    for (int w = 0; w < 3; w++) {
        int u = (w + 2) % 3, v = w;
        for (int k = 0; k < 3; k++) {
            const double *a = triangle->corners[k], *b = triangle->corners[(k + 1) % 3],
                         *c = triangle->corners[(k + 2) % 3];
            double across_u = a[v] - b[v], across_v = b[u] - a[u];
            double inward = across_u * (c[u] - a[u]) + across_v * (c[v] - a[v]);
            double most =
                inward * (across_u * ((inward * across_u > 0 ? high : low).raw[u] - a[u]) +
                          across_v * ((inward * across_v > 0 ? high : low).raw[v] - a[v]));
            if (most < 0) return true;
        }
    }
    return false;
}

unsigned clip_triangle(const Leaf *leaf, int lane, vec3s low, vec3s high, vec3s origin,
                       Leaf *pieces) {
    Polygon whole, polygon, half_cut;
    whole.count = 3;
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            whole.corners[corner][axis] = leaf->at[corner][axis][lane];
    if (is_beside(&whole, low, high)) return 0;
    bool covered = stand_in(&whole, low, high, &polygon);
    for (int axis = 0; axis < 3 && !covered; axis++) {
        cut(axis ? &polygon : &whole, axis, -1, low.raw[axis] - below, &half_cut);
        cut(&half_cut, axis, 1, high.raw[axis] + above[axis], &polygon);
    }
    if (polygon.count < 3) return 0;
    *pieces = (Leaf){0};
    for (int piece = 0; piece + 2 < polygon.count; piece++)
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                pieces->at[corner][axis][piece] =
                    (float)(polygon.corners[corner ? piece + corner : 0][axis] - origin.raw[axis]);
    return (1u << (polygon.count - 2)) - 1;
}
