#include "models.h"

#include <string.h>

Model *load(const char *path) {
    char message[512];
    Model *model = NULL;
    if (model_load(NULL, path, &model, message, sizeof message) != GAIT_OK) fail_msg("%s", message);
    return model;
}

void assert_refused(const char *path, const char *cause) {
    char message[512] = "";
    Model *model = NULL;
    assert_int_not_equal(model_load(NULL, path, &model, message, sizeof message), GAIT_OK);
    assert_null(model);
    if (strstr(message, path) != message || !strstr(message, cause))
        fail_msg("'%s' does not name '%s' and '%s'", message, path, cause);
}

void assert_vector_near(vec3s actual, vec3s expected, double tolerance) {
    for (int i = 0; i < 3; i++) assert_near(actual.raw[i], expected.raw[i], tolerance);
}

vec3s root_travel(const Model *model, const Clip *clip, float share) {
    const Rig *rig = &model->rig;
    mat4s first = clip_joint_matrix(clip, &rig->skeleton, rig->root, 0);
    mat4s last = clip_joint_matrix(clip, &rig->skeleton, rig->root, share * clip->duration);
    return glms_vec3_sub(matrix_position(last), matrix_position(first));
}
