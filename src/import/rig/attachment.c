#include "import/rig/attachment.h"

#include "import/rig/joint_match.h"

#include <string.h>

/* Moves the prop's images into the rig, and copies its materials after the rig's own. */
static bool copy_materials(Importer *importer, Model *prop) {
    Model *model = importer->model;
    int32_t first_image = (int32_t)model->images.count;
    for (size_t i = 0; i < prop->images.count; i++) {
        if (!array_push(&model->images, prop->images.items[i]))
            return import_out_of_memory(importer);
        prop->images.items[i] = (ModelImage){0};
    }
    for (size_t i = 0; i < prop->materials.count; i++) {
        ModelMaterial material = prop->materials.items[i];
        if (material.image != NO_IMAGE) material.image += first_image;
        if (!import_add_material(importer, &material)) return false;
    }
    return true;
}

/* All of the prop follows one new binding. The prop itself is spoilt. */
static bool copy_parts(Importer *importer, Model *prop, const ModelBinding *binding) {
    Model *model = importer->model;
    int32_t first_material = (int32_t)model->materials.count;
    Skin skin = {(int32_t)model->bindings.count, 1};
    if (!copy_materials(importer, prop)) return false;
    if (!array_push(&model->bindings, *binding)) return import_out_of_memory(importer);
    for (size_t i = 0; i < prop->vertices.count; i++)
        memset(prop->vertices.items[i].bindings, 0, sizeof prop->vertices.items[i].bindings);

    for (size_t index = 0; index < prop->parts.count; index++) {
        const ModelPart *part = &prop->parts.items[index];
        if (part->index_count == 0) continue;
        uint32_t *indices = prop->indices.items + part->first_index;
        for (size_t i = 0; i < part->index_count; i++) indices[i] -= part->first_vertex;
        PartDef def = {.vertices = prop->vertices.items + part->first_vertex,
                       .vertex_count = part->vertex_count,
                       .indices = indices,
                       .index_count = part->index_count,
                       .flat = part->flat,
                       .node = binding->joint,
                       .material = first_material + part->material - 1,
                       .skin = skin};
        if (!import_add_part(importer, &def)) return false;
    }
    return true;
}

bool import_attachment(Importer *importer, const JointAttachment *prop) {
    int32_t joint;
    if (!import_find_joint(importer, prop->joint, &joint)) return false;
    Model *model;
    importer->status =
        model_load(importer->files, prop->path, &model, importer->message, importer->capacity);
    if (importer->status != GAIT_OK) return false;
    /* The prop keeps its size in metres, whatever scale the joint has come to. */
    Transform shrink = transform_identity();
    vec3s scale = joint_rest_in_model(&importer->model->rig.skeleton, joint).scale;
    for (int i = 0; i < 3; i++)
        if (scale.raw[i] != 0) shrink.scale.raw[i] = 1 / scale.raw[i];
    mat4s place = glms_mat4_mul(transform_matrix(&shrink), transform_matrix(&prop->place));
    bool added = copy_parts(importer, model, &(ModelBinding){place, joint});
    model_release(model);
    return added;
}
