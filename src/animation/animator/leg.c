#include "animation/animator/leg.h"

#include <stdio.h>

#define MIN_BONE_LENGTH 1e-4f /* metres */

/* A knee that rests less than this fraction of the leg's length behind it bends forward. */
#define MIN_BACKWARD_BEND 0.02f

static int32_t parent_of(const Skeleton *skeleton, int32_t joint) {
    return joint == NO_JOINT ? NO_JOINT : skeleton->items[joint].parent;
}

/* By the humanoid's map, which passes over twist bones, or else by the joints around the ankle. */
static void find_joints(Leg *leg, const Rig *rig) {
    const Skeleton *skeleton = &rig->skeleton;
    leg->toe = leg->ankle;
    for (int32_t i = (int32_t)skeleton->count - 1; i > leg->ankle; i--)
        if (skeleton->items[i].parent == leg->ankle) leg->toe = i;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Humanoid *map = &rig->humanoid;
        if (humanoid_joint(map, humanoid_on_side(HUMANOID_FOOT_L, side)) != leg->ankle) continue;
        int32_t toe = humanoid_joint(map, humanoid_on_side(HUMANOID_TOE_L, side));
        if (toe != NO_JOINT) leg->toe = toe;
        if (leg->knee != NO_JOINT) continue;
        leg->knee = humanoid_joint(map, humanoid_on_side(HUMANOID_SHIN_L, side));
        if (leg->hip == NO_JOINT)
            leg->hip = humanoid_joint(map, humanoid_on_side(HUMANOID_THIGH_L, side));
    }
    if (leg->knee == NO_JOINT) leg->knee = parent_of(skeleton, leg->ankle);
    if (leg->hip == NO_JOINT) leg->hip = parent_of(skeleton, leg->knee);
}

static vec3s find_bend(const Leg *leg, const mat4s *rest) {
    vec3s hip = matrix_position(rest[leg->hip]), knee = matrix_position(rest[leg->knee]);
    vec3s line = glms_vec3_normalize(glms_vec3_sub(leg->rest, hip));
    float behind = vec3_flatten(glms_vec3_sub(knee, hip), line).z;
    vec3s bend = vec3_of(0, 0, behind > MIN_BACKWARD_BEND * leg->length ? 1 : -1);
    return glms_mat4_mulv3(glms_mat4_inv(rest[leg->hip]), bend, 0);
}

bool leg_prepare(Leg *leg, const Rig *rig, const mat4s *rest, SkinPoints *skin, char *fault,
                 size_t capacity) {
    const Joint *joints = rig->skeleton.items;
    find_joints(leg, rig);
    leg->rest = matrix_position(rest[leg->ankle]);
    leg->toe_height = matrix_position(rest[leg->toe]).y;
    if (leg->hip <= 0) {
        snprintf(fault, capacity,
                 "the foot '%s' does not hang from a knee and a hip; name its knee, as in "
                 "{ \"%s\", knee = \"shin\" }, or set ik = false",
                 joints[leg->ankle].name, joints[leg->ankle].name);
        return false;
    }
    if (!skeleton_is_under(&rig->skeleton, leg->knee, leg->hip)) {
        snprintf(fault, capacity,
                 "'%s' is not a descendant of '%s', so bending the leg would not move it; parent "
                 "it there in the rig, or set ik = false",
                 joints[leg->knee].name, joints[leg->hip].name);
        return false;
    }
    vec3s hip = matrix_position(rest[leg->hip]), knee = matrix_position(rest[leg->knee]);
    float thigh = glms_vec3_distance(hip, knee), shin = glms_vec3_distance(knee, leg->rest);
    leg->length = thigh + shin;
    bool is_leg = fminf(thigh, shin) > MIN_BONE_LENGTH && hip.y > leg->rest.y;
    if (!is_leg && !skeleton_is_under(&rig->skeleton, leg->ankle, leg->knee)) {
        snprintf(fault, capacity,
                 "'%s' is not a descendant of '%s', nor at the end of its leg; name the knee that "
                 "is above it, or set ik = false",
                 joints[leg->ankle].name, joints[leg->knee].name);
        return false;
    }
    if (!is_leg) {
        snprintf(fault, capacity,
                 "the foot '%s' hangs from '%s' and '%s', which do not make a leg above it; name "
                 "its knee and hip, or set ik = false",
                 joints[leg->ankle].name, joints[leg->knee].name, joints[leg->hip].name);
        return false;
    }
    leg->bend = find_bend(leg, rest);
    sole_measure(&leg->sole, &rig->skeleton, rest, skin, leg->ankle, leg->toe, leg->length);
    return true;
}
