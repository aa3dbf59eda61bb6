#pragma once

#include "math/vector.h"

/* Of a triangle that has been cut by two planes, with room for rounding. */
#define MAX_SLICE_CORNERS 8

static inline double point_axis(Point point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

/* Keeps what is on the side of a plane across an axis that `sign` points to. */
static inline int clip_polygon(const Point *corners, int count, int axis, double plane, double sign,
                               Point *kept) {
    int kept_count = 0;
    for (int i = 0, j = count - 1; i < count; j = i++) {
        double from = sign * (point_axis(corners[j], axis) - plane);
        double to = sign * (point_axis(corners[i], axis) - plane);
        if ((from < 0) != (to < 0))
            kept[kept_count++] = point_lerp(corners[j], corners[i], from / (from - to));
        if (to >= 0) kept[kept_count++] = corners[i];
    }
    return kept_count;
}

/* The part of a triangle from `low` to `high` on an axis. Returns how many corners it has. */
static inline int slice_triangle(const Point corners[3], int axis, double low, double high,
                                 Point slice[MAX_SLICE_CORNERS]) {
    Point above[MAX_SLICE_CORNERS];
    return clip_polygon(above, clip_polygon(corners, 3, axis, low, 1, above), axis, high, -1,
                        slice);
}
