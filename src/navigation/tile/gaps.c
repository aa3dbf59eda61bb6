#include "navigation/tile/gaps.h"

#include "motor/move/tolerances.h"
#include "navigation/tile/clip.h"
#include "navigation/tile/plan.h"

/* Two walls are the sides of a gap if their directions have a cosine below this: 120 degrees. The
 * two walls of a corner are not. */
#define OPPOSITE_COSINE (-0.5f)

/* Of the radius: how far below the top of its head a character is about as wide as it gets. */
#define HEAD_ROUNDING 0.3

static bool is_apart(const Point corners[3], int axis, double low, double high) {
    double a = point_axis(corners[0], axis), b = point_axis(corners[1], axis);
    double c = point_axis(corners[2], axis);
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
}

/* The outlines of all that is too high to step on, and too low to pass under. */
static void gather_walls(GapTest *test, const Floor *floor) {
    const NavProfile *profile = &test->grid->profile;
    double cell = test->grid->cell, range = 2 * profile->radius + cell;
    Point center = {(floor->x + 0.5) * cell, 0, (floor->z + 0.5) * cell};
    double low = floor->top + floor->contact + profile->step_height + STEP_TOLERANCE;
    double high = floor->top + profile->height - HEAD_ROUNDING * profile->radius;
    test->walls.count = 0;
    for (size_t i = 0; i < test->geometry->triangles.count; i++) {
        const TileTriangle *triangle = &test->geometry->triangles.items[i];
        if (triangle->kind != PIECE_SOLID ||
            is_apart(triangle->corners, 0, center.x - range, center.x + range) ||
            is_apart(triangle->corners, 2, center.z - range, center.z + range))
            continue;
        Point slice[MAX_SLICE_CORNERS];
        int count = slice_triangle(triangle->corners, 1, fmin(low, high - cell), high, slice);
        for (int j = 0; j < count; j++) slice[j].y = 0;
        for (int j = 0; j < count; j++)
            test->failed |= !array_push(
                &test->walls, (WallSegment){point_offset(center, slice[j]),
                                            point_offset(center, slice[(j + 1) % count])});
    }
}

/* Ties go by position, as the triangles are in no fixed order. */
static bool is_nearer(vec3s a, vec3s b) {
    float to_a = glms_vec3_norm2(a), to_b = glms_vec3_norm2(b);
    return to_a != to_b ? to_a < to_b : a.x != b.x ? a.x < b.x : a.z < b.z;
}

bool gap_admits(GapTest *test, const Floor *floor) {
    gather_walls(test, floor);
    const WallSegment *walls = test->walls.items;
    float radius = test->grid->radius;
    vec3s nearest = vec3_of(radius, 0, 0);
    for (size_t i = 0; i < test->walls.count; i++) {
        vec3s point = segment_nearest(walls[i].from, walls[i].to);
        if (is_nearer(point, nearest)) nearest = point;
    }
    float distance = glms_vec3_norm(nearest);
    if (distance >= radius) return true;
    for (size_t i = 0; i < test->walls.count; i++) {
        vec3s point = segment_nearest(walls[i].from, walls[i].to);
        if (glms_vec3_dot(point, nearest) < OPPOSITE_COSINE * distance * glms_vec3_norm(point) &&
            segment_distance2(glms_vec3_sub(walls[i].from, nearest),
                              glms_vec3_sub(walls[i].to, nearest)) < 4 * radius * radius)
            return false;
    }
    return true;
}
