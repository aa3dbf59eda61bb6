/* Puts a file's vertices where its rest pose has them. */
#include "import/importer.h"
#include "math/rotation.h"

static mat4s *rest_matrices(const Model *model) {
    mat4s *joints = memory_alloc(model->rig.skeleton.count * sizeof(mat4s));
    if (joints) skeleton_matrices(&model->rig.skeleton, NULL, joints);
    return joints;
}

static mat4s vertex_matrix(const Importer *importer, const mat4s *joints, size_t part,
                           const ModelVertex *vertex) {
    const Model *model = importer->model;
    Skin skin = importer->part_skins.items[part];
    if (skin.first == NO_SKIN) return joints[model->parts.items[part].node];
    mat4s sum = glms_mat4_zero();
    for (int i = 0; i < 4; i++) {
        const ModelBinding *binding = &model->bindings.items[skin.first + vertex->bindings[i]];
        mat4s matrix = glms_mat4_mul(joints[binding->joint], binding->inverse_bind);
        for (int k = 0; k < 4; k++)
            sum.col[k] = glms_vec4_muladds(matrix.col[k], vertex->weights[i], sum.col[k]);
    }
    return sum;
}

static void reverse_winding(Model *model, ModelPart *part) {
    part->mirrored = true;
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3) {
        uint32_t second = model->indices.items[i + 1];
        model->indices.items[i + 1] = model->indices.items[i + 2];
        model->indices.items[i + 2] = second;
    }
}

static bool is_in_range(vec3s position) {
    for (int i = 0; i < 3; i++)
        if (!(fabsf(position.raw[i]) <= GAIT_MAX_COORDINATE)) return false;
    return true;
}

static bool settle_part(Importer *importer, const mat4s *joints, size_t index) {
    Model *model = importer->model;
    ModelPart *part = &model->parts.items[index];
    for (size_t i = 0; i < part->vertex_count; i++) {
        const ModelVertex *vertex = &model->vertices.items[part->first_vertex + i];
        mat4s matrix = vertex_matrix(importer, joints, index, vertex);
        if (i == 0 && glms_mat4_det(matrix) < 0) reverse_winding(model, part);
        vec3s position = transform_point(matrix, vertex->position);
        if (!is_in_range(position))
            return import_fail(importer, GAIT_BAD_DATA,
                               "a vertex of node '%s' is not a number, or is further out than %g",
                               model->rig.skeleton.items[part->node].name, GAIT_MAX_COORDINATE);
        bool first = part->first_vertex + i == 0;
        model->min = first ? position : glms_vec3_minv(model->min, position);
        model->max = first ? position : glms_vec3_maxv(model->max, position);
    }
    return true;
}

void import_face_forward(Importer *importer, float yaw, float scale) {
    Transform *top = &importer->model->rig.skeleton.items[0].rest;
    top->rotation = glms_quat_mul(rotation_about(vec3_of(0, 1, 0), 180 - yaw), top->rotation);
    top->scale = glms_vec3_scale(top->scale, scale);
}

bool import_finish_bounds(Importer *importer) {
    mat4s *joints = rest_matrices(importer->model);
    if (!joints) return import_out_of_memory(importer);
    bool settled = true;
    for (size_t i = 0; settled && i < importer->model->parts.count; i++)
        settled = settle_part(importer, joints, i);
    memory_free(joints);
    return settled;
}

/* By the cofactors, which keep a normal perpendicular to its face under uneven scale. */
static vec3s transform_normal(mat4s matrix, vec3s normal) {
    vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
    vec3s across = glms_vec3_cross(y, z);
    vec3s result = glms_vec3_scale(across, normal.x);
    result = vec3_add_scaled(result, glms_vec3_cross(z, x), normal.y);
    result = vec3_add_scaled(result, glms_vec3_cross(x, y), normal.z);
    if (glms_vec3_dot(x, across) < 0) result = glms_vec3_negate(result);
    return vec3_unit_or(result, vec3_of(0, 1, 0));
}

static void bake_part(const Importer *importer, const mat4s *joints, size_t index) {
    ModelPart *part = &importer->model->parts.items[index];
    for (size_t i = 0; i < part->vertex_count; i++) {
        ModelVertex *vertex = &importer->model->vertices.items[part->first_vertex + i];
        mat4s matrix = vertex_matrix(importer, joints, index, vertex);
        vertex->position = transform_point(matrix, vertex->position);
        if (!part->flat) vertex->normal = transform_normal(matrix, vertex->normal);
    }
    part->mirrored = false;
}

bool import_bake(Importer *importer) {
    Model *model = importer->model;
    mat4s *joints = rest_matrices(model);
    if (!joints) return import_out_of_memory(importer);
    for (size_t i = 0; i < model->parts.count; i++) bake_part(importer, joints, i);
    model->bindings.count = 0;
    memory_free(joints);
    return true;
}
