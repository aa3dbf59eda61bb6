#include "script/assets/skin.h"

vec3s model_skin_vertex(const ModelVertex *vertex, const mat4s *skin) {
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < COUNT_OF(vertex->weights); i++)
        if (vertex->weights[i] > 0)
            sum = vec3_add_scaled(sum, transform_point(skin[vertex->bindings[i]], vertex->position),
                                  vertex->weights[i]);
    return sum;
}

size_t model_skin_points(const Model *model, SkinPoint *points) {
    if (model->bindings.count == 0) return 0;
    mat4s joints[model->rig.skeleton.count], skin[MODEL_MAX_BINDINGS];
    skeleton_matrices(&model->rig.skeleton, NULL, joints);
    model_skin_matrices(model, joints, skin);
    for (size_t i = 0; i < model->vertices.count; i++) {
        const ModelVertex *vertex = &model->vertices.items[i];
        size_t heaviest = 0;
        for (size_t k = 1; k < SKIN_INFLUENCES; k++)
            if (vertex->weights[k] > vertex->weights[heaviest]) heaviest = k;
        points[i].position = model_skin_vertex(vertex, skin);
        for (size_t k = 0; k < SKIN_INFLUENCES; k++) {
            size_t from = (heaviest + k) % SKIN_INFLUENCES;
            points[i].weights[k] = vertex->weights[from];
            points[i].joints[k] =
                model->bindings.items[vertex->bindings[vertex->weights[from] > 0 ? from : heaviest]]
                    .joint;
        }
    }
    return model->vertices.count;
}
