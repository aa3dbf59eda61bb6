#include "import/rigging.h"

#include "import/clip_import.h"
#include "math/rotation.h"

#include <string.h>

/* Takes the place of the bindings of every skin: only those that move vertices, each once. */
typedef struct Palette {
    ModelBinding bindings[MODEL_MAX_BINDINGS];
    size_t count;
} Palette;

static bool is_same_binding(const ModelBinding *a, const ModelBinding *b) {
    for (int i = 0; i < 4; i++)
        if (!glms_vec4_eqv(a->inverse_bind.col[i], b->inverse_bind.col[i])) return false;
    return a->joint == b->joint;
}

/* -1 once it is full. */
static int palette_index(Palette *palette, const ModelBinding *binding) {
    for (size_t i = 0; i < palette->count; i++)
        if (is_same_binding(&palette->bindings[i], binding)) return (int)i;
    if (palette->count == MODEL_MAX_BINDINGS) return -1;
    palette->bindings[palette->count] = *binding;
    return (int)palette->count++;
}

static bool rebind_part(Model *model, const ModelPart *part, Skin skin, Palette *palette) {
    ModelBinding rigid = {glms_mat4_identity(), part->node};
    int indices[MODEL_MAX_BINDINGS];
    memset(indices, -1, sizeof indices);
    for (size_t i = 0; i < part->vertex_count; i++) {
        ModelVertex *vertex = &model->vertices.items[part->first_vertex + i];
        for (int k = 0; k < 4; k++) {
            uint8_t old = vertex->bindings[k];
            if (vertex->weights[k] > 0 && indices[old] < 0) {
                indices[old] = palette_index(
                    palette,
                    skin.first == NO_SKIN ? &rigid : &model->bindings.items[skin.first + old]);
                if (indices[old] < 0) return false;
            }
            vertex->bindings[k] = vertex->weights[k] > 0 ? indices[old] : 0;
        }
    }
    return true;
}

static bool rebind(Importer *importer) {
    Model *model = importer->model;
    Palette palette = {.count = 0};
    for (size_t i = 0; i < model->parts.count; i++)
        if (!rebind_part(model, &model->parts.items[i], importer->part_skins.items[i], &palette))
            return import_fail(importer, GAIT_TOO_LARGE, "its vertices follow more than %d joints",
                               MODEL_MAX_BINDINGS);
    if (!array_reserve(&model->bindings, palette.count)) return import_out_of_memory(importer);
    model->bindings.count = palette.count;
    for (size_t i = 0; i < palette.count; i++) model->bindings.items[i] = palette.bindings[i];
    return true;
}

static void face_forward(Model *model, const RigDef *def) {
    Transform *top = &model->rig.skeleton.items[0].rest;
    top->rotation = glms_quat_mul(rotation_about(vec3_of(0, 1, 0), 180 - def->yaw), top->rotation);
    top->scale = glms_vec3_scale(top->scale, def->scale);
}

/* Of a rig that has the standard names, and rests in the reference pose. */
static void map_humanoid(Rig *rig) {
    Humanoid *humanoid = &rig->humanoid;
    for (HumanoidJoint i = 0; i < HUMANOID_JOINT_COUNT; i++) {
        int32_t joint = humanoid->joints[i] = skeleton_find(&rig->skeleton, humanoid_joint_name(i));
        humanoid->reference[i] =
            transform_from_matrix(clip_joint_matrix(NULL, &rig->skeleton, joint, 0)).rotation;
        if (joint == NO_JOINT) continue;
        if (i == HUMANOID_SPINE || i == HUMANOID_CHEST)
            humanoid->spine.joints[humanoid->spine.count++] = joint;
        if (i == HUMANOID_NECK) humanoid->neck.joints[humanoid->neck.count++] = joint;
    }
    humanoid->found = humanoid->joints[HUMANOID_HIPS] != NO_JOINT &&
                      humanoid->joints[HUMANOID_FOREARM_R] != NO_JOINT &&
                      humanoid->joints[HUMANOID_HAND_R] != NO_JOINT &&
                      humanoid->joints[HUMANOID_SHIN_R] != NO_JOINT;
}

static bool make_rigged(Importer *importer, const RigDef *def) {
    Model *model = importer->model;
    if (model->rig.skeleton.count > SKELETON_MAX_JOINTS)
        return import_fail(
            importer, GAIT_TOO_LARGE,
            "it has %zu nodes, and a rig may have at most %d; export only its deforming bones",
            model->rig.skeleton.count - 1, SKELETON_MAX_JOINTS - 1);
    if (def->root && !import_find_joint(importer, def->root, &model->rig.root)) return false;
    for (size_t i = 0; i < def->clip_source_count; i++)
        if (!import_clips(importer, &def->clip_sources[i])) return false;
    face_forward(model, def);
    map_humanoid(&model->rig);
    if (!import_finish_bounds(importer)) return false;
    for (size_t i = 0; i < def->prop_count; i++)
        if (!import_attachment(importer, &def->props[i])) return false;
    return rebind(importer);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the importer writes the message. */
GaitStatus model_load_rigged(ModelFiles *files, const RigDef *def, Model **out, char *message,
                             size_t capacity) {
    Importer importer = {
        .files = files, .path = def->path, .message = message, .capacity = capacity};
    if (import_read(&importer)) make_rigged(&importer, def);
    return import_finish(&importer, out);
}
