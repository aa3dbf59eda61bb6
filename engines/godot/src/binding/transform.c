#include "binding/transform.h"

#define ROUNDING 1e-4f /* of a basis that has been through a few products of floats */

static GaitVec3 unit(GaitVec3 v) { return vec_scaled(v, 1 / vec_length(v)); }

static Transform of_axes(GaitVec3 x, GaitVec3 y, GaitVec3 z, GaitVec3 origin) {
    return (Transform){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}},
                       {origin.x, origin.y, origin.z}};
}

Transform transform_scaling(GaitVec3 scale) {
    return (Transform){.rows = {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};
}

Transform transform_of_matrix(const float column_major[16]) {
    const float *m = column_major;
    return (Transform){{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}},
                       {m[12], m[13], m[14]}};
}

GaitVec3 transform_direction(Transform t, GaitVec3 direction) {
    double out[3];
    for (int i = 0; i < 3; i++)
        out[i] = vec_dot((GaitVec3){t.rows[i][0], t.rows[i][1], t.rows[i][2]}, direction);
    return (GaitVec3){out[0], out[1], out[2]};
}

GaitVec3 transform_point(Transform t, GaitVec3 point) {
    GaitVec3 turned = transform_direction(t, point);
    return (GaitVec3){turned.x + t.origin[0], turned.y + t.origin[1], turned.z + t.origin[2]};
}

Transform transform_times(Transform a, Transform b) {
    return of_axes(
        transform_direction(a, transform_axis(b, 0)), transform_direction(a, transform_axis(b, 1)),
        transform_direction(a, transform_axis(b, 2)), transform_point(a, transform_origin(b)));
}

Transform transform_inverse(Transform t) {
    GaitVec3 x = transform_axis(t, 0), y = transform_axis(t, 1), z = transform_axis(t, 2);
    GaitVec3 rows[] = {vec_cross(y, z), vec_cross(z, x), vec_cross(x, y)};
    double determinant = vec_dot(x, rows[0]);
    Transform inverse;
    for (int i = 0; i < 3; i++) {
        GaitVec3 row = vec_scaled(rows[i], 1 / determinant);
        inverse.rows[i][0] = row.x, inverse.rows[i][1] = row.y, inverse.rows[i][2] = row.z;
        inverse.origin[i] = -vec_dot(row, transform_origin(t));
    }
    return inverse;
}

bool transform_has_basis(Transform a, Transform b) {
    for (int i = 0; i < 3; i++) {
        GaitVec3 axis = transform_axis(a, i);
        double error = vec_length(vec_minus(axis, transform_axis(b, i)));
        if (!(error <= ROUNDING * vec_length(axis))) return false;
    }
    return true;
}

Transform transform_rigid(Transform t) {
    GaitVec3 y = unit(transform_axis(t, 1)), x = unit(vec_cross(y, transform_axis(t, 2)));
    return of_axes(x, y, vec_cross(x, y), transform_origin(t));
}

Transform transform_stretch(Transform t) {
    t.origin[0] = t.origin[1] = t.origin[2] = 0;
    return transform_times(transform_inverse(transform_rigid(t)), t);
}

/* Each row is the quaternion times four times one of its components. The longest is the most exact.
 */
GaitQuat transform_rotation(Transform t) {
    Transform rigid = transform_rigid(t);
    float(*m)[3] = rigid.rows;
    double xy = m[0][1] + m[1][0], xz = m[0][2] + m[2][0], yz = m[1][2] + m[2][1];
    double xw = m[2][1] - m[1][2], yw = m[0][2] - m[2][0], zw = m[1][0] - m[0][1];
    double rows[4][4] = {{1.0 + m[0][0] - m[1][1] - m[2][2], xy, xz, xw},
                         {xy, 1.0 - m[0][0] + m[1][1] - m[2][2], yz, yw},
                         {xz, yz, 1.0 - m[0][0] - m[1][1] + m[2][2], zw},
                         {xw, yw, zw, 1.0 + m[0][0] + m[1][1] + m[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    const double *q = rows[best];
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (GaitQuat){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
}
