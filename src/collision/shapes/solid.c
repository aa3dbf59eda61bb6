#include "collision/shapes/solid.h"

static Point local_point(const Solid *solid, vec3s in_frame) {
    return point_add(solid->view.origin, frame_outward(&solid->view, in_frame));
}

/* `normal` is in the body's coordinates, `point` in the frame. */
static Contact contact_at(const Solid *solid, vec3s normal, double separation, vec3s point) {
    normal = frame_inward(&solid->view, normal);
    return (Contact){normal, (float)separation, point, normal, solid->body->id, 0, false, false};
}

/* With the capsule moved a distance along a direction. */
static Contact sphere_plane(const Solid *solid, Capsule capsule, vec3s direction, double moved) {
    vec3s arm = frame_outward(&solid->view, capsule_half_axis(capsule));
    Point center = point_along(local_point(solid, capsule_center(capsule)),
                               frame_outward(&solid->view, direction), moved);
    double along = -point_dot(center, point_from_vec3(arm)) / (glms_vec3_norm2(arm) + 1e-30);
    Point nearest = point_along(center, arm, along < -1 ? -1 : along > 1 ? 1 : along);
    double distance = sqrt(point_dot(nearest, nearest)), height = distance - solid->body->radius;
    vec3s normal = vec3_unit_or(vec3_from_point(nearest), solid->view.y);
    vec3s point = point_offset(solid->view.origin, point_along(nearest, normal, -height));
    return contact_at(solid, normal, height - capsule.radius, frame_inward(&solid->view, point));
}

/* The way out is through the face that asks for the shortest move. */
static bool box_plane(const Solid *solid, Capsule capsule, Contact *contact) {
    Point center = local_point(solid, capsule_center(capsule));
    const double at[3] = {center.x, center.y, center.z};
    const float *half = solid->body->half_size.raw;
    if (fabs(at[0]) >= half[0] || fabs(at[1]) >= half[1] || fabs(at[2]) >= half[2]) return false;
    vec3s extent = capsule_half_extent(frame_outward(&solid->view, capsule_half_axis(capsule)),
                                       capsule.radius);
    contact->separation = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double depth = half[axis] - fabs(at[axis]), separation = -depth - extent.raw[axis];
        if (separation <= contact->separation) continue;
        vec3s normal = vec3_of(0, 0, 0);
        normal.raw[axis] = at[axis] < 0 ? -1 : 1;
        *contact = contact_at(solid, normal, separation, capsule_center(capsule));
        contact->point = vec3_add_scaled(contact->point, contact->normal, (float)depth);
        contact->on_face = true;
    }
    return true;
}

bool solid_plane(const Solid *solid, Capsule capsule, Contact *contact) {
    if (solid->body->shape == BODY_BOX) return box_plane(solid, capsule, contact);
    *contact = sphere_plane(solid, capsule, vec3_of(0, 0, 0), 0);
    return true;
}

bool sphere_line(double radius, Point origin, vec3s direction, double *enter, double *leave) {
    Point along = point_from_vec3(direction);
    double scale = 1 / point_dot(along, along), middle = -point_dot(origin, along) * scale;
    Point nearest = point_along(origin, direction, middle);
    double squared = (radius * radius - point_dot(nearest, nearest)) * scale;
    if (squared < 0) return false;
    *enter = middle - sqrt(squared);
    *leave = middle + sqrt(squared);
    return true;
}

bool solid_cast_down(const Solid *solid, vec3s center, float radius, Contact *contact) {
    double leave, rest;
    if (solid->body->shape != BODY_SPHERE ||
        !sphere_line((double)solid->body->radius + radius, local_point(solid, center),
                     solid->view.y, &leave, &rest))
        return false;
    *contact = sphere_plane(solid, (Capsule){center, center, radius}, vec3_of(0, 1, 0), rest);
    contact->separation = (float)-rest;
    return true;
}

bool solid_sweep(const Solid *solid, Capsule capsule, vec3s direction, float distance,
                 Contact *contact) {
    if (solid->body->shape == BODY_BOX) {
        if (!box_plane(solid, capsule, contact)) return false;
        contact->separation = 0;
        return true;
    }
    double moved = 0;
    for (int step = 0; step < SWEEP_MAX_STEPS; step++) {
        *contact = sphere_plane(solid, capsule, direction, moved);
        float approach = -glms_vec3_dot(contact->normal, direction);
        if (approach <= SWEEP_MIN_APPROACH) return false;
        if (contact->separation <= SWEEP_TOLERANCE) break;
        /* Short by more than the rounding of the separation, so that a long step cannot pass the
         * touch. */
        moved += contact->separation / approach * (1 - 1e-6);
        if (moved > distance) return false;
    }
    contact->separation = (float)moved;
    return true;
}

RayStart box_ray_start(const Body *box, Point origin, vec3s direction) {
    const double at[3] = {origin.x, origin.y, origin.z};
    RayStart start = RAY_INSIDE;
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(at[axis]) > box->half_size.raw[axis]) return RAY_OUTSIDE;
        if (fabs(at[axis]) == box->half_size.raw[axis] && at[axis] * direction.raw[axis] > 0)
            start = RAY_LEAVING;
    }
    return start;
}
