#include "import/model.h"

void model_files_free(ModelFiles *files) {
    for (size_t i = 0; i < files->named.count; i++) memory_free(files->named.items[i]);
    memory_free(files->named.items);
    *files = (ModelFiles){0};
}

Model *model_retain(Model *model) {
    model->references++;
    return model;
}

void model_release(Model *model) {
    if (!model || --model->references > 0) return;
    for (size_t i = 0; i < model->images.count; i++) {
        memory_free(model->images.items[i].bytes);
        memory_free(model->images.items[i].name);
    }
    memory_free(model->images.items);
    memory_free(model->vertices.items);
    memory_free(model->indices.items);
    memory_free(model->parts.items);
    memory_free(model->edges.items);
    memory_free(model->first_parts);
    memory_free(model->materials.items);
    memory_free(model->bindings.items);
    rig_free(&model->rig);
    memory_free(model);
}

GaitStatus model_collision_mesh(const Model *model, float scale, Mesh **out) {
    if (model->indices.count == 0) return GAIT_BAD_DATA;
    vec3s *positions = memory_alloc(model->vertices.count * sizeof(vec3s));
    if (!positions) return GAIT_NO_MEMORY;
    for (size_t i = 0; i < model->vertices.count; i++)
        positions[i] = glms_vec3_scale(model->vertices.items[i].position, scale);
    GaitStatus status = mesh_create(positions, model->vertices.count, model->indices.items,
                                    model->indices.count / 3, out);
    memory_free(positions);
    return status;
}

bool model_add_edge(Model *model, ModelEdge edge) {
    return model->edges.count == MESH_MAX_TRIANGLES || array_push(&model->edges, edge);
}

vec3s model_face_vector(const Model *model, size_t first_index) {
    vec3s first = model_corner(model, first_index);
    return glms_vec3_cross(glms_vec3_sub(model_corner(model, first_index + 1), first),
                           glms_vec3_sub(model_corner(model, first_index + 2), first));
}

static size_t shaded_vertex_count(const ModelPart *part) {
    return part->flat ? part->index_count : part->vertex_count;
}

size_t model_shaded_vertex_count(const Model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->parts.count; i++)
        count += shaded_vertex_count(&model->parts.items[i]);
    return count;
}

static void shade_flat(const Model *model, const ModelPart *part, ModelVertex *corners) {
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3) {
        vec3s outward = glms_vec3_scale(model_face_vector(model, i), part->mirrored ? -1 : 1);
        vec3s normal = vec3_unit_or(outward, vec3_of(0, 1, 0));
        for (size_t k = 0; k < 3; k++, corners++) {
            *corners = model->vertices.items[model->indices.items[i + k]];
            corners->normal = normal;
        }
    }
}

void model_shade(const Model *model, ModelVertex *vertices, uint32_t *indices) {
    size_t written = 0;
    for (size_t number = 0; number < model->parts.count; number++) {
        const ModelPart *part = &model->parts.items[number];
        for (size_t i = 0, at = part->first_index; i < part->index_count; i++, at++)
            indices[at] =
                written + (part->flat ? i : model->indices.items[at] - part->first_vertex);
        if (part->flat)
            shade_flat(model, part, vertices + written);
        else
            for (size_t i = 0; i < part->vertex_count; i++)
                vertices[written + i] = model->vertices.items[part->first_vertex + i];
        written += shaded_vertex_count(part);
    }
}

void model_skin_matrices(const Model *model, const mat4s *joints, mat4s *skin) {
    for (size_t i = 0; i < model->bindings.count; i++) {
        const ModelBinding *binding = &model->bindings.items[i];
        skin[i] = glms_mat4_mul(joints[binding->joint], binding->inverse_bind);
    }
}
