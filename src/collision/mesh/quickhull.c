#include "collision/mesh/quickhull.h"

#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

/* A height above a face, times the length of its normal. It needs 78 bits. */
typedef __int128 Height;

static HullFace face_of(const Quickhull *hull, uint32_t a, uint32_t b, uint32_t c) {
    HullFace face = {.corners = {a, b, c}, .outside = NONE};
    int64_t u[3], v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = hull->points[b].at[axis] - hull->points[a].at[axis];
        v[axis] = hull->points[c].at[axis] - hull->points[a].at[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        face.normal[axis] =
            u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3];
    return face;
}

static Height height_above(const Quickhull *hull, const HullFace *face, uint32_t point) {
    const int32_t *from = hull->points[face->corners[0]].at, *to = hull->points[point].at;
    Height height = 0;
    for (int axis = 0; axis < 3; axis++)
        height += (Height)face->normal[axis] * (to[axis] - from[axis]);
    return height;
}

/* Twice its area. */
static double normal_length(const HullFace *face) {
    Point normal = {(double)face->normal[0], (double)face->normal[1], (double)face->normal[2]};
    return sqrt(point_dot(normal, normal));
}

/* With the first `count` of the corners fixed: the length, area or volume that a point spans. */
static double span(const Quickhull *hull, const uint32_t corners[3], int count, uint32_t point) {
    if (count == 1) {
        const int32_t *from = hull->points[corners[0]].at, *to = hull->points[point].at;
        Point offset = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
        return sqrt(point_dot(offset, offset));
    }
    HullFace face = face_of(hull, corners[0], corners[1], count == 2 ? point : corners[2]);
    return count == 2 ? normal_length(&face) : fabs((double)height_above(hull, &face, point));
}

/* Lists a point with the first face, from `first` on, that it is above. If none, it is inside. */
static void assign_point(Quickhull *hull, uint32_t point, size_t first) {
    for (HullFace *face = hull->faces.items + first; face < hull->faces.items + hull->faces.count;
         face++) {
        if (height_above(hull, face, point) <= 0) continue;
        hull->next_outside[point] = face->outside;
        face->outside = point;
        return;
    }
}

static GaitStatus start_with_tetrahedron(Quickhull *hull, double min_thickness) {
    uint32_t corners[4] = {0};
    double spans[4] = {0};
    for (int count = 1; count < 4; count++) {
        for (uint32_t point = 0; point < hull->point_count; point++) {
            double size = span(hull, corners, count, point);
            if (size > spans[count]) spans[count] = size, corners[count] = point;
        }
    }
    if (spans[3] <= min_thickness * spans[2]) return GAIT_BAD_VALUE;
    HullFace base = face_of(hull, corners[0], corners[1], corners[2]);
    if (height_above(hull, &base, corners[3]) > 0)
        corners[1] = base.corners[2], corners[2] = base.corners[1];

    static const uint32_t faces[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint32_t neighbours[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    hull->faces.count = 0;
    for (int i = 0; i < 4; i++) {
        HullFace face =
            face_of(hull, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]]);
        memcpy(face.neighbours, neighbours[i], sizeof face.neighbours);
        if (!array_push(&hull->faces, face)) return GAIT_NO_MEMORY;
    }
    for (uint32_t point = 0; point < hull->point_count; point++) assign_point(hull, point, 0);
    return GAIT_OK;
}

static uint32_t furthest_outside(const Quickhull *hull, const HullFace *face) {
    uint32_t furthest = NONE;
    Height max_height = 0;
    for (uint32_t point = face->outside; point != NONE; point = hull->next_outside[point]) {
        Height height = height_above(hull, face, point);
        if (height > max_height) max_height = height, furthest = point;
    }
    return furthest;
}

static int edge_from(const HullFace *face, uint32_t point) {
    return face->corners[0] == point ? 0 : face->corners[1] == point ? 1 : 2;
}

/* Joins an edge of a removed face to the apex, and to the face across the edge, which stays. */
static bool add_fan_face(Quickhull *hull, const HullFace *removed, int edge, uint32_t apex) {
    uint32_t from = removed->corners[edge], to = removed->corners[(edge + 1) % 3];
    HullFace face = face_of(hull, from, to, apex);
    face.neighbours[0] = removed->neighbours[edge];
    HullFace *across = &hull->faces.items[face.neighbours[0]];
    across->neighbours[edge_from(across, to)] = hull->fan[from] = (uint32_t)hull->faces.count;
    return array_push(&hull->faces, face);
}

static bool remove_face(Quickhull *hull, uint32_t face) {
    hull->faces.items[face].removed = true;
    return array_push(&hull->visible, face);
}

/* Removes the faces that the apex is above, spreading out from one of them, and adds a face for
 * each edge of their horizon. */
static bool replace_visible_faces(Quickhull *hull, uint32_t first, uint32_t apex) {
    hull->visible.count = 0;
    bool ok = remove_face(hull, first);
    for (size_t i = 0; ok && i < hull->visible.count; i++) {
        HullFace face = hull->faces.items[hull->visible.items[i]];
        for (int edge = 0; ok && edge < 3; edge++) {
            const HullFace *across = &hull->faces.items[face.neighbours[edge]];
            if (across->removed) continue;
            ok = height_above(hull, across, apex) > 0 ? remove_face(hull, face.neighbours[edge])
                                                      : add_fan_face(hull, &face, edge, apex);
        }
    }
    return ok;
}

static bool add_furthest_point(Quickhull *hull, uint32_t face) {
    uint32_t first_new = (uint32_t)hull->faces.count;
    if (!replace_visible_faces(hull, face, furthest_outside(hull, &hull->faces.items[face])))
        return false;
    HullFace *faces = hull->faces.items;
    for (uint32_t i = first_new; i < hull->faces.count; i++) {
        faces[i].neighbours[1] = hull->fan[faces[i].corners[1]];
        faces[faces[i].neighbours[1]].neighbours[2] = i;
    }
    for (size_t i = 0; i < hull->visible.count; i++) {
        for (uint32_t point = faces[hull->visible.items[i]].outside, next; point != NONE;
             point = next) {
            next = hull->next_outside[point];
            assign_point(hull, point, first_new);
        }
    }
    return true;
}

static GaitStatus find_faces(Quickhull *hull, double min_thickness) {
    GaitStatus status = start_with_tetrahedron(hull, min_thickness);
    for (uint32_t i = 0; !status && i < hull->faces.count; i++) {
        const HullFace *face = &hull->faces.items[i];
        if (!face->removed && face->outside != NONE && !add_furthest_point(hull, i))
            status = GAIT_NO_MEMORY;
    }
    return status;
}

/* A corner is where three creases or more meet. A point in a flat face has none, and one along a
 * straight edge has two. */
static void keep_only_corners(Quickhull *hull) {
    uint32_t *creases = memset(hull->fan, 0, hull->point_count * sizeof *creases), kept = 0;
    for (const HullFace *face = hull->faces.items; face < hull->faces.items + hull->faces.count;
         face++) {
        for (int edge = 0; edge < 3 && !face->removed; edge++)
            creases[face->corners[edge]] +=
                height_above(hull, &hull->faces.items[face->neighbours[edge]],
                             face->corners[(edge + 2) % 3]) != 0;
    }
    for (uint32_t point = 0; point < hull->point_count; point++)
        if (creases[point] >= 3) hull->points[kept++] = hull->points[point];
    hull->point_count = kept;
}

static int compare_points(const void *first, const void *second) {
    const GridPoint *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a->at[axis] != b->at[axis]) return a->at[axis] < b->at[axis] ? -1 : 1;
    return 0;
}

GaitStatus quickhull_build(Quickhull *hull, double min_thickness) {
    hull->next_outside = memory_alloc(hull->point_count * sizeof *hull->next_outside);
    hull->fan = memory_alloc(hull->point_count * sizeof *hull->fan);
    if (!hull->next_outside || !hull->fan) return GAIT_NO_MEMORY;
    qsort(hull->points, hull->point_count, sizeof *hull->points, compare_points);
    GaitStatus status = find_faces(hull, min_thickness);
    if (status) return status;
    keep_only_corners(hull);
    return find_faces(hull, min_thickness);
}

void quickhull_free(Quickhull *hull) {
    memory_free(hull->faces.items);
    memory_free(hull->visible.items);
    memory_free(hull->next_outside);
    memory_free(hull->fan);
}
