#include "import/clip_import.h"

#include "import/joint_match.h"

#include <string.h>

bool import_find_joint(Importer *importer, const char *name, int32_t *joint) {
    *joint = skeleton_find(&importer->model->rig.skeleton, name);
    return *joint != NO_JOINT ||
           import_fail(importer, GAIT_BAD_VALUE,
                       "it has no joint '%s'; `gait inspect` lists those that it has", name);
}

static void convert_clip(Clip *clip, const JointMatch *matches) {
    size_t kept = 0;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        Track track = clip->tracks.items[i];
        if (matches[track.joint].joint != NO_JOINT) {
            joint_match_convert(&matches[track.joint], &track);
            clip->tracks.items[kept++] = track;
        } else {
            track_free(&track);
        }
    }
    clip->tracks.count = kept;
    clip_finish(clip);
}

/* Moves the clip into the rig. */
static bool adopt_clip(Rig *rig, Clip *clip, const char *name) {
    if (name) {
        memory_free(clip->name);
        clip->name = memory_strdup(name);
        if (!clip->name) return false;
    }
    const Clip *earlier = rig_find_clip(rig, clip->name);
    size_t place = earlier ? (size_t)(earlier - rig->clips.items) : rig->clips.count;
    if (!earlier && !array_push(&rig->clips, (Clip){0})) return false;
    clip_free(&rig->clips.items[place]);
    rig->clips.items[place] = *clip;
    *clip = (Clip){0};
    return true;
}

static bool copy_clips(Importer *other, Rig *rig, const ClipSource *source) {
    Rig *from = &other->model->rig;
    if (from->clips.count == 0) return import_fail(other, GAIT_BAD_DATA, "it has no clips");
    if (from->skeleton.count > SKELETON_MAX_JOINTS)
        return import_fail(other, GAIT_TOO_LARGE, "it has more nodes than a rig may have");
    int32_t unused;
    for (size_t i = 0; i < source->rename_count; i++)
        if (!import_find_joint(other, source->renames[i].from, &unused)) return false;
    const Clip *longest = from->clips.items;
    for (size_t i = 0; i < from->clips.count; i++)
        if (from->clips.items[i].duration > longest->duration) longest = &from->clips.items[i];

    JointMatch *matches = memory_calloc(from->skeleton.count, sizeof(JointMatch));
    if (!matches) return import_out_of_memory(other);
    joints_match(rig, &from->skeleton, source, matches);
    size_t matched = 0;
    bool adopted = true;
    for (Clip *clip = from->clips.items; adopted && clip < from->clips.items + from->clips.count;
         clip++) {
        if (source->name && clip != longest) continue;
        convert_clip(clip, matches);
        matched += clip->tracks.count;
        adopted = adopt_clip(rig, clip, source->name);
    }
    memory_free(matches);
    if (!adopted) return import_out_of_memory(other);
    return matched > 0 || import_fail(other, GAIT_BAD_VALUE,
                                      "its clips move no joint that the rig has; give `joints`, a "
                                      "map from its names to the rig's");
}

bool import_clips(Importer *importer, const ClipSource *source) {
    int32_t unused;
    for (size_t i = 0; i < source->rename_count; i++)
        if (!import_find_joint(importer, source->renames[i].to, &unused)) return false;
    Importer other = {.files = importer->files,
                      .path = source->path,
                      .message = importer->message,
                      .capacity = importer->capacity};
    if (import_read(&other)) copy_clips(&other, &importer->model->rig, source);
    importer->status = import_finish(&other, NULL);
    return importer->status == GAIT_OK;
}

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
