#include "animation/skeleton.h"

#include "math/rotation.h"

#include <cglm/struct/affine.h>
#include <stdlib.h>
#include <string.h>

Transform transform_identity(void) {
    return (Transform){.rotation = ROTATION_NONE, .scale = vec3_of(1, 1, 1)};
}

mat4s transform_matrix(const Transform *transform) {
    mat4s matrix = glms_scale(glms_quat_mat4(transform->rotation), transform->scale);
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
        if (scale != 0) axes.col[i] = glms_vec4_divs(matrix.col[i], scale);
    }
    transform.rotation = glms_quat_normalize(glms_mat4_quat(axes));
    return transform;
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
