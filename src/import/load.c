/* Picks a file's reader, and sees a model through from there. */
#include "import/fbx.h"

#include <string.h>
#include <strings.h>

#define MIN_TRAVEL 0.01f       /* metres; `gait inspect` shows no less */
#define MAX_NODES_ABOVE_BODY 8 /* exporters add two or three */

static bool read_format(Importer *importer, Bytes file) {
    if (bytes_start_with(file, "\xFF\xFE") || bytes_start_with(file, "\xFE\xFF"))
        return import_fail(importer, GAIT_BAD_DATA, "it is UTF-16 text; save it as UTF-8");
    if (bytes_start_with(file, GIT_LFS_POINTER))
        return import_fail(importer, GAIT_BAD_DATA, GIT_LFS_ADVICE);
    if (bytes_start_with(file, "\xEF\xBB\xBF")) file = (Bytes){file.data + 3, file.size - 3};

    const char *dot = strrchr(importer->path, '.'), *format = dot ? dot + 1 : "";
    if (strcasecmp(format, "gltf") == 0 || strcasecmp(format, "glb") == 0 ||
        strcasecmp(format, "vrm") == 0)
        return read_gltf(importer, file);
    if (strcasecmp(format, "obj") == 0) return read_obj(importer, file);
    if (strcasecmp(format, "bvh") == 0) return read_bvh(importer, file);
    if (strcasecmp(format, "fbx") == 0) return read_fbx(importer, file);
    return import_fail(importer, GAIT_BAD_DATA,
                       "a model must be a .gltf, .glb, .vrm, .fbx, .obj or .bvh file");
}

/* The highest bone; with no skin, the node that holds all the others. */
static int32_t top_joint(const Skeleton *skeleton) {
    for (size_t i = 0; i < skeleton->count; i++)
        if (skeleton->items[i].bone) return (int32_t)i;
    size_t tops = 0;
    for (size_t i = 0; i < skeleton->count; i++) tops += skeleton->items[i].parent == 0;
    return tops == 1 ? 1 : 0;
}

/* Whether some clip leaves the joint elsewhere than it found it. */
static bool travels(const Rig *rig, int32_t joint) {
    for (const Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++) {
        mat4s first = clip_joint_matrix(clip, &rig->skeleton, joint, clip->start);
        mat4s last = clip_joint_matrix(clip, &rig->skeleton, joint, clip->duration);
        if (glms_vec3_distance(matrix_position(first), matrix_position(last)) > MIN_TRAVEL)
            return true;
    }
    return false;
}

/* The one child that has children of its own; NO_JOINT if there are several, or none. A first
 * child follows its parent directly. */
static int32_t only_branch(const Skeleton *skeleton, int32_t joint) {
    int32_t branch = NO_JOINT;
    for (int32_t i = joint + 1; i + 1 < (int32_t)skeleton->count; i++) {
        if (skeleton->items[i].parent != joint || skeleton->items[i + 1].parent != i) continue;
        if (branch != NO_JOINT) return NO_JOINT;
        branch = i;
    }
    return branch;
}

/* A file of clips has no skin to say where the body starts, and may have still nodes above it. */
static int32_t default_root(const Model *model) {
    const Skeleton *skeleton = &model->rig.skeleton;
    int32_t top = top_joint(skeleton), joint = model->indices.count == 0 ? top : NO_JOINT;
    for (int depth = 0; joint != NO_JOINT && depth <= MAX_NODES_ABOVE_BODY; depth++) {
        if (travels(&model->rig, joint)) return joint;
        joint = only_branch(skeleton, joint);
    }
    return top;
}

bool import_read(Importer *importer) {
    Model *model = importer->model = memory_calloc(1, sizeof(Model));
    if (!model) return import_out_of_memory(importer);
    model->references = 1;

    Bytes file;
    const char *fault = read_whole_file(importer, importer->path, &file);
    if (fault) return import_fail(importer, GAIT_BAD_DATA, "%s", fault);
    Transform top = transform_identity();
    ModelMaterial plain = material_default();
    bool read = import_add_joint(importer, "", NULL, NO_JOINT, &top) &&
                import_add_material(importer, &plain) && read_format(importer, file);
    memory_free(file.data);
    if (!read) return false;

    for (size_t i = 0; i < model->rig.clips.count; i++) clip_finish(&model->rig.clips.items[i]);
    model->rig.root = default_root(model);
    if (model->indices.count == 0 && model->rig.clips.count == 0)
        return import_fail(importer, GAIT_BAD_DATA, "it holds no triangles and no clips");
    return true;
}

GaitStatus import_finish(Importer *importer, Model **out) {
    memory_free(importer->part_skins.items);
    if (importer->status == GAIT_OK && out)
        *out = importer->model;
    else
        model_release(importer->model);
    return importer->status;
}

static void link_parts(Importer *importer) {
    Model *model = importer->model;
    model->first_parts = memory_alloc(model->rig.skeleton.count * sizeof(int32_t));
    if (!model->first_parts) {
        import_out_of_memory(importer);
        return;
    }
    for (size_t i = 0; i < model->rig.skeleton.count; i++) model->first_parts[i] = NO_PART;
    for (size_t i = model->parts.count; i-- > 0;) {
        ModelPart *part = &model->parts.items[i];
        part->next_of_node = model->first_parts[part->node];
        model->first_parts[part->node] = (int32_t)i;
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the importer writes the message. */
GaitStatus model_load(ModelFiles *files, const char *path, Model **out, char *message,
                      size_t capacity) {
    Importer importer = {.files = files, .path = path, .message = message, .capacity = capacity};
    if (import_read(&importer) && import_finish_bounds(&importer) && import_bake(&importer))
        link_parts(&importer);
    return import_finish(&importer, out);
}
