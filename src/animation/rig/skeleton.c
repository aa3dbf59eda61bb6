#include "animation/rig/skeleton.h"

#include "math/rotation.h"

#include <cglm/struct/affine.h>
#include <stdlib.h>
#include <string.h>

Transform transform_identity(void) {
    return (Transform){.rotation = ROTATION_NONE, .scale = vec3_of(1, 1, 1)};
}

/* A level's vertices pass through the functions from here to transform_point, and snapshots know a
 * mesh by their bits. So the order of each sum is fixed here, and not left to cglm. */
versors rotation_normalised(versors q) {
    float length = sqrtf((q.x * q.x + q.z * q.z) + (q.y * q.y + q.w * q.w));
    if (length == 0) return glms_quat_identity();
    return (versors){{q.x / length, q.y / length, q.z / length, q.w / length}};
}

mat4s transform_matrix(const Transform *transform) {
    versors q = transform->rotation;
    float length = sqrtf((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    float twice = length > 0 ? 2 / length : 0;
    float x = twice * q.x, y = twice * q.y, z = twice * q.z, w = twice * q.w;
    mat4s turn = {{
        {1 - y * q.y - z * q.z, x * q.y + w * q.z, x * q.z - w * q.y, 0},
        {x * q.y - w * q.z, 1 - x * q.x - z * q.z, y * q.z + w * q.x, 0},
        {x * q.z + w * q.y, y * q.z - w * q.x, 1 - x * q.x - y * q.y, 0},
    }};
    mat4s matrix = glms_scale(turn, transform->scale);
    matrix.col[3] = glms_vec4(transform->translation, 1);
    return matrix;
}

Transform transform_from_matrix(mat4s matrix) {
    Transform transform = transform_identity();
    transform.translation = matrix_position(matrix);
    float handedness = glms_mat4_det(matrix) < 0 ? -1 : 1;
    mat4s axes = glms_mat4_identity();
    for (int i = 0; i < 3; i++) {
        float scale = glms_vec3_norm(glms_vec3(matrix.col[i])) * (i == 0 ? handedness : 1);
        transform.scale.raw[i] = scale;
        for (int k = 0; k < 3 && scale != 0; k++) axes.raw[i][k] = matrix.raw[i][k] / scale;
    }
    transform.rotation = rotation_normalised(glms_mat4_quat(axes));
    return transform;
}

vec3s transform_point(mat4s matrix, vec3s point) {
    vec4s sum = matrix.col[3];
    for (int i = 2; i >= 0; i--) sum = glms_vec4_muladds(matrix.col[i], point.raw[i], sum);
    return glms_vec3(sum);
}

void skeleton_free(Skeleton *skeleton) {
    for (size_t i = 0; i < skeleton->count; i++) {
        memory_free(skeleton->items[i].name);
        memory_free(skeleton->items[i].extras);
    }
    memory_free(skeleton->items);
}

int32_t skeleton_find(const Skeleton *skeleton, const char *name) {
    int32_t found = NO_JOINT;
    for (int32_t i = 0; i < (int32_t)skeleton->count; i++) {
        if (strcmp(skeleton->items[i].name, name) != 0) continue;
        if (skeleton->items[i].bone) return i;
        if (found == NO_JOINT) found = i;
    }
    return found;
}

bool skeleton_is_under(const Skeleton *skeleton, int32_t joint, int32_t ancestor) {
    while (joint > ancestor) joint = skeleton->items[joint].parent;
    return joint == ancestor;
}

void skeleton_matrices(const Skeleton *skeleton, const Transform *pose, mat4s *matrices) {
    for (size_t i = 0; i < skeleton->count; i++) {
        const Joint *joint = &skeleton->items[i];
        matrices[i] = transform_matrix(pose ? &pose[i] : &joint->rest);
        if (joint->parent != NO_JOINT)
            matrices[i] = glms_mat4_mul(matrices[joint->parent], matrices[i]);
    }
}
