#include "import/humanoid/posture.h"

#include "math/rotation.h"

#include <cglm/struct/mat3.h>

/* Of a figure that stands: degrees from upright, and lengths of a leg between its ankles. */
#define MAX_TRUNK_LEAN 25
#define MAX_LEG_SPLAY 35
#define MAX_FOOT_LIFT 0.08f
#define MAX_FOOT_LEAD 0.3f

static vec3s across(const Figure *figure, HumanoidJoint left) {
    return figure_offset(figure, figure_joint(figure, left, SIDE_LEFT),
                         figure_joint(figure, left, SIDE_RIGHT));
}

static vec3s any_perpendicular(vec3s v) { return glms_vec3_normalize(glms_vec3_ortho(v)); }

static vec3s nearest_axis(vec3s v) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(v.raw[i]) > fabsf(v.raw[longest])) longest = i;
    vec3s axis = glms_vec3_zero();
    axis.raw[longest] = v.raw[longest] < 0 ? -1 : 1;
    return axis;
}

static Posture posture_along(const Figure *figure, vec3s up) {
    vec3s right =
        glms_vec3_add(across(figure, HUMANOID_THIGH_L), across(figure, HUMANOID_UPPER_ARM_L));
    return (Posture){up, vec3_unit_or(vec3_flatten(right, up), any_perpendicular(up)), false};
}

Posture figure_trunk_posture(const Figure *figure) {
    vec3s trunk = glms_vec3_sub(figure_middle(figure, HUMANOID_UPPER_ARM_L),
                                figure_middle(figure, HUMANOID_THIGH_L));
    return posture_along(figure, vec3_unit_or(trunk, MODEL_UP));
}

Posture figure_posture(const Figure *figure) {
    Posture trunk = figure_trunk_posture(figure);
    Posture posture = posture_along(figure, nearest_axis(trunk.up));
    vec3s feet = glms_vec3_divs(across(figure, HUMANOID_FOOT_L), figure_leg_length(figure));
    posture.stands =
        within_degrees(trunk.up, posture.up, MAX_TRUNK_LEAN) &&
        fabsf(glms_vec3_dot(feet, posture.up)) < MAX_FOOT_LIFT &&
        fabsf(glms_vec3_dot(feet, glms_vec3_cross(posture.up, posture.right))) < MAX_FOOT_LEAD;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        vec3s leg = figure_offset(figure, figure_joint(figure, HUMANOID_FOOT_L, side),
                                  figure_joint(figure, HUMANOID_THIGH_L, side));
        posture.stands &= within_degrees(leg, posture.up, MAX_LEG_SPLAY);
    }
    return posture.stands ? posture : trunk;
}

versors posture_correction(Posture posture) {
    mat3s axes = {.col = {posture.right, posture.up, glms_vec3_cross(posture.right, posture.up)}};
    return glms_quat_conjugate(rotation_normalised(glms_mat3_quat(axes)));
}

float figure_leg_length(const Figure *figure) {
    float sum = 0;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        for (HumanoidJoint joint = HUMANOID_THIGH_L; joint < HUMANOID_FOOT_L; joint++)
            sum += figure_distance(figure, figure_joint(figure, joint, side),
                                   figure_joint(figure, joint + 1, side));
    return sum / 2;
}

versors rotation_aligning(vec3s from, vec3s to) {
    to = vec3_unit_or(to, MODEL_UP);
    return rotation_between(vec3_unit_or(from, to), to, any_perpendicular(to));
}

versors rotation_twisting(vec3s axis, vec3s from, vec3s to) {
    to = vec3_unit_or(vec3_flatten(to, axis), any_perpendicular(axis));
    return rotation_between(vec3_unit_or(vec3_flatten(from, axis), to), to, axis);
}
