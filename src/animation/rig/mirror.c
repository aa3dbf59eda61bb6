/* A joint departs from a symmetrical pose as the mirror image of its opposite does. Each step of
 * that is linear, so keys map to keys and tangents to tangents. */
#include "animation/rig/mirror.h"

#include "animation/rig/opposites.h"
#include "math/rotation.h"

#include <string.h>

/* Quaternions that are nearer than this are one rotation, but for rounding. */
#define ROTATION_TOLERANCE 1e-5f

/* Metres. A shorter bone points nowhere. */
#define MIN_BONE_LENGTH 1e-4f

/* Takes a value of `source`, a joint, to that of the joint which mirrors it. */
typedef struct JointMirror {
    int32_t source;
    versors before, after; /* the rotation goes between these */
    mat4s translation;
    mat3s scale;
} JointMirror;

struct Mirror {
    const Skeleton *skeleton;
    JointMirror joints[];
};

/* The rest pose, made symmetrical. */
typedef struct SymmetricalPose {
    const Skeleton *skeleton;
    int32_t *opposites;
    versors *rotations; /* relative to the parent */
    mat4s *matrices;    /* in the model's frame */
} SymmetricalPose;

static mat4s reflection(void) { return glms_scale_make(vec3_of(-1, 1, 1)); }

static mat4s parent_matrix(const SymmetricalPose *pose, int32_t joint) {
    int32_t parent = pose->skeleton->items[joint].parent;
    return parent == NO_JOINT ? glms_mat4_identity() : pose->matrices[parent];
}

/* The inverse, or the identity for a joint that has no size. */
static mat4s inverse(mat4s matrix) {
    return isnormal(glms_mat4_det(matrix)) ? glms_mat4_inv(matrix) : glms_mat4_identity();
}

/* The rotation that does to the axis of a turn what a matrix does, whichever its handedness. */
static versors rotation_of_axes(mat4s matrix) {
    if (glms_mat4_det(matrix) < 0) matrix = glms_scale_uni(matrix, -1);
    return transform_from_matrix(matrix).rotation;
}

static void place_joint(SymmetricalPose *pose, int32_t joint) {
    Transform local = pose->skeleton->items[joint].rest;
    local.rotation = pose->rotations[joint];
    pose->matrices[joint] = glms_mat4_mul(parent_matrix(pose, joint), transform_matrix(&local));
}

/* `turn` is in the model's frame. Those below the joint are left to be placed again. */
static void turn_joint(SymmetricalPose *pose, int32_t joint, versors turn) {
    versors parent = rotation_of_axes(parent_matrix(pose, joint));
    versors local = glms_quat_mul(glms_quat_conjugate(parent), glms_quat_mul(turn, parent));
    pose->rotations[joint] = rotation_normalised(glms_quat_mul(local, pose->rotations[joint]));
    place_joint(pose, joint);
}

/* In the model's frame; zero if it has no length. */
static vec3s bone_direction(const SymmetricalPose *pose, int32_t child) {
    vec3s bone = glms_mat4_mulv3(parent_matrix(pose, child),
                                 pose->skeleton->items[child].rest.translation, 0);
    return glms_vec3_norm(bone) < MIN_BONE_LENGTH ? glms_vec3_zero() : glms_vec3_normalize(bone);
}

/* Points a joint as the mirror has its opposite, going by the first child that they both have. */
static void align_with_opposite(SymmetricalPose *pose, int32_t joint) {
    const Joint *joints = pose->skeleton->items;
    for (int32_t child = joint + 1; child < (int32_t)pose->skeleton->count; child++) {
        int32_t other = pose->opposites[child];
        if (joints[child].parent != joint || other == NO_JOINT ||
            joints[other].parent != pose->opposites[joint])
            continue;
        vec3s own = bone_direction(pose, child), wanted = bone_direction(pose, other);
        if (vec3_is_zero(own) || vec3_is_zero(wanted)) continue;
        wanted.x = -wanted.x;
        turn_joint(pose, joint,
                   rotation_between(own, wanted, glms_vec3_normalize(glms_vec3_ortho(own))));
        return;
    }
}

/* A rest pose may be any frame of a clip. A humanoid has a better one. */
static bool take_reference_pose(SymmetricalPose *pose, const Humanoid *humanoid, int32_t joint) {
    for (HumanoidJoint standard = 0; standard < HUMANOID_JOINT_COUNT; standard++) {
        if (humanoid_joint(humanoid, standard) != joint) continue;
        versors now = transform_from_matrix(pose->matrices[joint]).rotation;
        turn_joint(pose, joint,
                   glms_quat_mul(humanoid->reference[standard], glms_quat_conjugate(now)));
        return true;
    }
    return false;
}

static void make_symmetrical(SymmetricalPose *pose, const Rig *rig) {
    for (int32_t i = 0; i < (int32_t)pose->skeleton->count; i++) {
        pose->rotations[i] = pose->skeleton->items[i].rest.rotation;
        place_joint(pose, i);
        if (take_reference_pose(pose, &rig->humanoid, i)) continue;
        if (pose->opposites[i] != NO_JOINT && pose->opposites[i] < i) align_with_opposite(pose, i);
    }
}

/* The axes in which a joint's rotation ends, and its scale is applied. */
static mat4s joint_axes(const SymmetricalPose *pose, int32_t joint) {
    return glms_mat4_mul(parent_matrix(pose, joint), glms_quat_mat4(pose->rotations[joint]));
}

/* From one frame to another, by way of the mirror. Only its 3 by 3 part has a meaning. */
static mat4s through_mirror(mat4s from, mat4s to) {
    return glms_mat4_mul(inverse(to), glms_mat4_mul(reflection(), from));
}

static JointMirror mirror_of(const SymmetricalPose *pose, int32_t joint) {
    int32_t source = pose->opposites[joint];
    if (source == NO_JOINT)
        return (JointMirror){joint, ROTATION_NONE, ROTATION_NONE, glms_mat4_identity(),
                             glms_mat3_identity()};
    const Transform *own = &pose->skeleton->items[joint].rest;
    const Transform *other = &pose->skeleton->items[source].rest;
    versors axes =
        rotation_of_axes(through_mirror(joint_axes(pose, source), joint_axes(pose, joint)));
    JointMirror mirror = {
        .source = source,
        .before = glms_quat_mul(glms_quat_mul(pose->rotations[joint], axes),
                                glms_quat_conjugate(pose->rotations[source])),
        .after = glms_quat_conjugate(axes),
        .translation = through_mirror(parent_matrix(pose, source), parent_matrix(pose, joint)),
        .scale = glms_quat_mat3(axes),
    };
    /* So that each bone keeps its own length. */
    mirror.translation.col[3] = glms_vec4(
        glms_vec3_sub(own->translation, glms_mat4_mulv3(mirror.translation, other->translation, 0)),
        1);
    for (int from = 0; from < 3; from++)
        for (int to = 0; to < 3; to++) {
            float *share = &mirror.scale.raw[from][to], size = other->scale.raw[from];
            *share *= *share * (size == 0 ? 1 : own->scale.raw[to] / size);
        }
    return mirror;
}

Mirror *mirror_create(const Rig *rig) {
    size_t count = rig->skeleton.count;
    Mirror *mirror = memory_alloc(sizeof *mirror + count * sizeof(JointMirror));
    SymmetricalPose pose = {&rig->skeleton, memory_alloc(count * sizeof(int32_t)),
                            memory_alloc(count * sizeof(versors)),
                            memory_alloc(count * sizeof(mat4s))};
    bool has_memory = mirror && pose.opposites && pose.rotations && pose.matrices;
    if (has_memory) skeleton_matrices(&rig->skeleton, NULL, pose.matrices);
    has_memory = has_memory && rig_find_opposites(rig, pose.matrices, pose.opposites);
    if (has_memory) {
        make_symmetrical(&pose, rig);
        mirror->skeleton = &rig->skeleton;
        for (size_t i = 0; i < count; i++) mirror->joints[i] = mirror_of(&pose, (int32_t)i);
    }
    memory_free(pose.opposites);
    memory_free(pose.rotations);
    memory_free(pose.matrices);
    if (has_memory) return mirror;
    mirror_destroy(mirror);
    return NULL;
}

void mirror_destroy(Mirror *mirror) { memory_free(mirror); }

static versors mirror_rotation(const JointMirror *mirror, versors rotation) {
    return glms_quat_mul(mirror->before, glms_quat_mul(rotation, mirror->after));
}

static void mirror_values(const JointMirror *mirror, Track *track) {
    size_t width = track_width(track);
    for (size_t i = 0; i < track_value_count(track) / width; i++) {
        float *value = track->values + i * width;
        bool is_tangent = track->interpolation == INTERPOLATE_CUBIC && i % 3 != 1;
        vec3s vector = vec3_of(value[0], value[1], value[2]);
        if (track->path == TRACK_ROTATION)
            glm_quat_copy(
                mirror_rotation(mirror, glms_quat_init(vector.x, vector.y, vector.z, value[3])).raw,
                value);
        else if (track->path == TRACK_SCALE)
            glm_vec3_copy(glms_mat3_mulv(mirror->scale, vector).raw, value);
        else
            glm_vec3_copy(glms_mat4_mulv3(mirror->translation, vector, !is_tangent).raw, value);
    }
}

/* Exchanging twice gives the first again, so the joint that mirrors a track's is its source. */
static bool add_mirrored(const Mirror *mirror, const Track *track, Clip *mirrored) {
    Track copy = *track;
    copy.joint = mirror->joints[track->joint].source;
    copy.times = memory_alloc(track->key_count * sizeof(float));
    copy.values = memory_alloc(track_value_count(track) * sizeof(float));
    if (!copy.times || !copy.values || !array_push(&mirrored->tracks, copy)) {
        track_free(&copy);
        return false;
    }
    memcpy(copy.times, track->times, track->key_count * sizeof(float));
    memcpy(copy.values, track->values, track_value_count(track) * sizeof(float));
    mirror_values(&mirror->joints[copy.joint], &copy);
    return true;
}

/* A joint that a clip leaves at rest needs a key where the rest pose is not symmetrical. */
static bool add_mirrored_rest(const Mirror *mirror, int32_t joint, Clip *mirrored) {
    int32_t opposite = mirror->joints[joint].source;
    versors rest = mirror->skeleton->items[joint].rest.rotation;
    versors image = mirror_rotation(&mirror->joints[opposite], rest);
    if (angle_bound(image, mirror->skeleton->items[opposite].rest.rotation) < ROTATION_TOLERANCE)
        return true;
    Track key = {joint, TRACK_ROTATION, INTERPOLATE_STEP, 1, &(float){0}, rest.raw};
    return add_mirrored(mirror, &key, mirrored);
}

bool mirror_clip(const Mirror *mirror, const Clip *clip, Clip *mirrored) {
    *mirrored = *clip;
    memset(&mirrored->tracks, 0, sizeof mirrored->tracks);
    mirrored->name = memory_strdup(clip->name);
    if (!mirrored->name) return false;
    size_t next = 0;
    for (int32_t joint = 0; joint < (int32_t)mirror->skeleton->count; joint++) {
        bool turns = false;
        for (; next < clip->tracks.count && clip->tracks.items[next].joint == joint; next++) {
            turns |= clip->tracks.items[next].path == TRACK_ROTATION;
            if (!add_mirrored(mirror, &clip->tracks.items[next], mirrored)) return false;
        }
        if (!turns && !add_mirrored_rest(mirror, joint, mirrored)) return false;
    }
    clip_finish(mirrored);
    return true;
}
