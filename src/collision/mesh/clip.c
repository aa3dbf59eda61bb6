#include "collision/mesh/clip.h"

#include <string.h>

/* Each of a box's six sides adds at most one corner. */
#define MAX_CORNERS 9

/* New edges are kept this far from whatever asked, in metres, and unevenly, so off its middle. */
static const double below = 1, above[3] = {2, 4, 8};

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
            double fraction = from_out / (from_out - to_out);
            double *crossing = kept->corners[kept->count++];
            for (int k = 0; k < 3; k++) crossing[k] = from[k] + (to[k] - from[k]) * fraction;
        }
        if (to_out <= 0 && kept->count < MAX_CORNERS)
            memcpy(kept->corners[kept->count++], to, sizeof(double[3]));
    }
}

static int cut_to_box(const Leaf *leaf, int lane, const Clip *clip) {
    Polygon polygon = {.count = 3}, half_cut;
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            polygon.corners[corner][axis] = leaf->at[corner][axis][lane];
    for (int axis = 0; axis < 3; axis++) {
        cut(&polygon, axis, -1, clip->low.raw[axis] - below, &half_cut);
        cut(&half_cut, axis, 1, clip->high.raw[axis] + above[axis], &polygon);
    }
    for (int piece = 0; piece + 2 < polygon.count; piece++) {
        for (int k = 0; k < 3; k++) {
            const double *corner = polygon.corners[k == 0 ? 0 : piece + k];
            for (int axis = 0; axis < 3; axis++)
                clip->pieces->at[k][axis][piece] = (float)(corner[axis] - clip->origin.raw[axis]);
        }
    }
    return polygon.count < 3 ? 0 : polygon.count - 2;
}

/* Seen along the axis w, the box is covered by a small triangle. Wholly within the large one, that
 * stands in for it; wholly beyond one of its edges, nothing need. Only between them is it cut. */
static inline __attribute__((always_inline)) int
clip_along(const Leaf *leaf, int lane, const Clip *clip, int w, double doubled_area) {
    const int u = (w + 1) % 3, v = (w + 2) % 3;
    double a[3], to_b[3], to_c[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = leaf->at[0][axis][lane];
        to_b[axis] = leaf->at[1][axis][lane] - a[axis];
        to_c[axis] = leaf->at[2][axis][lane] - a[axis];
    }
    const float *low = clip->low.raw, *high = clip->high.raw, *origin = clip->origin.raw;
    double span = (double)high[u] - low[u] + high[v] - low[v] + 4 * below, scale = 1 / doubled_area;
    unsigned any_beyond = 0, all_beyond = 7;
    for (int k = 0; k < 3; k++) {
        double at_u = low[u] - below + (k == 1 ? span : 0),
               at_v = low[v] - below + (k == 2 ? span : 0);
        double of_b = ((at_u - a[u]) * to_c[v] - (at_v - a[v]) * to_c[u]) * scale;
        double of_c = ((at_v - a[v]) * to_b[u] - (at_u - a[u]) * to_b[v]) * scale;
        unsigned beyond = (of_b < 0) | (of_c < 0) << 1 | (of_b + of_c > 1) << 2;
        any_beyond |= beyond;
        all_beyond &= beyond;
        float(*corner)[LANES] = clip->pieces->at[k];
        corner[u][0] = (float)(at_u - origin[u]);
        corner[v][0] = (float)(at_v - origin[v]);
        corner[w][0] = (float)(a[w] - origin[w] + of_b * to_b[w] + of_c * to_c[w]);
    }
    return !any_beyond ? 1 : all_beyond ? 0 : cut_to_box(leaf, lane, clip);
}

int clip_triangle(const Leaf *leaf, int lane, const Clip *clip) {
    Point normal = leaf_normal(leaf, lane);
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    if (y >= x && y >= z) return clip_along(leaf, lane, clip, 1, normal.y);
    return x >= z ? clip_along(leaf, lane, clip, 0, normal.x)
                  : clip_along(leaf, lane, clip, 2, normal.z);
}

vec3s clipped_center(const vec3s corners[3], vec3s half_size) {
    Polygon polygon = {0}, half_cut;
    /* The margin grows from the precision of a sweep until it covers all rounding. */
    for (int doublings = 0; !polygon.count && doublings < DBL_MAX_EXP; doublings++) {
        double margin = ldexp(1e-5, doublings);
        polygon.count = 3;
        for (int i = 0; i < 9; i++) polygon.corners[i / 3][i % 3] = corners[i / 3].raw[i % 3];
        for (int axis = 0; axis < 3; axis++) {
            cut(&polygon, axis, -1, -half_size.raw[axis] - margin, &half_cut);
            cut(&half_cut, axis, 1, half_size.raw[axis] + margin, &polygon);
        }
    }
    vec3s sum = {{0, 0, 0}};
    for (int i = 0; i < 3 * polygon.count; i++)
        sum.raw[i % 3] += (float)polygon.corners[i / 3][i % 3];
    return glms_vec3_divs(sum, (float)polygon.count);
}
