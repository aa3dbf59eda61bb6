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

unsigned clip_triangle(const Leaf *leaf, int lane, vec3s low, vec3s high, vec3s origin,
                       Leaf *pieces) {
    /* The new edges are kept well away from whatever asked, and off its middle. */
    const double below = 1, above[3] = {2, 4, 8};
    Polygon polygon = {.count = 3}, half_cut;
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            polygon.corners[corner][axis] = leaf->at[corner][axis][lane];
    for (int axis = 0; axis < 3; axis++) {
        cut(&polygon, axis, -1, low.raw[axis] - below, &half_cut);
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
