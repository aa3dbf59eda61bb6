#include "import/rig/rigging.h"

#include "import/humanoid/connect.h"
#include "import/humanoid/map.h"
#include "import/humanoid/stand.h"
#include "import/rig/attachment.h"
#include "import/rig/clip_import.h"
#include "import/rig/hide.h"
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

static bool check_size(Importer *importer) {
    size_t nodes = importer->model->rig.skeleton.count - 1;
    return nodes < SKELETON_MAX_JOINTS ||
           import_fail(
               importer, GAIT_TOO_LARGE,
               "it has %zu nodes, and a rig may have at most %d; export only its deforming bones",
               nodes, SKELETON_MAX_JOINTS - 1);
}

static bool find_root(Importer *importer, const RigDef *def) {
    return !def->root || import_find_joint(importer, def->root, &importer->model->rig.root);
}

/* What gives a model of that size the height that is asked for, if one is. */
static bool find_scale(Importer *importer, const RigDef *def, float height, float *scale) {
    *scale = def->height > 0 ? def->height / height : 1;
    return (isnormal(*scale) && *scale > 0) ||
           import_fail(importer, GAIT_BAD_VALUE, "it has no height to fit; give a `scale`");
}

static bool stand(Importer *importer, const RigDef *def) {
    if (!humanoid_turn_forward(importer, !def->has_yaw)) return false;
    Physique physique;
    float scale;
    bool placed = physique_measure(&physique, importer)
                      ? find_scale(importer, def, physique_height(&physique), &scale) &&
                            humanoid_place(importer, &physique, scale)
                      : import_out_of_memory(importer);
    physique_free(&physique);
    return placed;
}

static bool finish_humanoid(Importer *importer, const RigDef *def, ForeignClips *foreign) {
    Model *model = importer->model;
    Rig *rig = &model->rig;
    if (!humanoid_connect(importer)) return false;
    if (!def->root &&
        !skeleton_is_under(&rig->skeleton, rig->humanoid.joints[HUMANOID_HIPS], rig->root))
        rig->root = rig->humanoid.joints[HUMANOID_HIPS];
    /* A model that only plays its own clips stays as its file has it. */
    bool is_fitted = def->height > 0 || foreign->clips.count > 0 || model->is_motion_capture;
    if ((is_fitted && !stand(importer, def)) || !check_size(importer)) return false;

    Physique physique;
    bool done = physique_measure(&physique, importer) || import_out_of_memory(importer);
    for (int i = 0; done && i < HUMANOID_JOINT_COUNT; i++)
        rig->humanoid.reference[i] = rig->humanoid.joints[i] == NO_JOINT
                                         ? ROTATION_NONE
                                         : physique.reference[rig->humanoid.joints[i]];
    if (done) model->height = physique_height(&physique);
    done = done && import_foreign_clips(importer, &physique, foreign);
    physique_free(&physique);
    return done;
}

/* What is no humanoid is as high as its meshes. */
static bool fit_meshes(Importer *importer, const RigDef *def) {
    Model *model = importer->model;
    float scale;
    if (!find_scale(importer, def, model->max.y - model->min.y, &scale)) return false;
    Transform *top = &model->rig.skeleton.items[0].rest;
    top->scale = glms_vec3_scale(top->scale, scale);
    model->min = glms_vec3_scale(model->min, scale);
    model->max = glms_vec3_scale(model->max, scale);
    model->height = model->max.y - model->min.y;
    return true;
}

/* Clips for the same skeleton are matched to it as its file has it, and the others are retargeted
 * to it as it finally stands. */
static bool add_clips(Importer *importer, const RigDef *def) {
    ForeignClips foreign = {0};
    bool added = true;
    for (size_t i = 0; added && i < def->clip_source_count; i++)
        added = import_clips(importer, &def->clip_sources[i], &foreign);
    import_face_forward(importer, def->yaw, def->scale);
    if (added && importer->model->rig.humanoid.found)
        added = finish_humanoid(importer, def, &foreign);
    foreign_clips_free(&foreign);
    return added;
}

static bool make_rigged(Importer *importer, const RigDef *def) {
    if (!check_size(importer) || !humanoid_map(importer, def->humanoid) ||
        !find_root(importer, def) || !add_clips(importer, def) || !import_finish_bounds(importer))
        return false;
    if (!importer->model->rig.humanoid.found && !fit_meshes(importer, def)) return false;
    for (size_t i = 0; i < def->hidden_count; i++)
        if (!import_hide(importer, def->hidden[i])) return false;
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
