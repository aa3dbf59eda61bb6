#include "import/humanoid/figure.h"

#include "import/resample.h"

#include <string.h>

/* Of a body: the hips, the head, and two in each limb. Fewer, and the meshes are only markers. */
#define MIN_DEFORMING_JOINTS 10

#define MAX_MEAN_SAMPLES 256 /* over all clips */

versors matrix_rotation(mat4s matrix) {
    vec3s x = glms_vec3(matrix.col[0]), y = glms_vec3(matrix.col[1]), z = glms_vec3(matrix.col[2]);
    float sign = glms_vec3_dot(glms_vec3_cross(x, y), z) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        float length = glms_vec3_norm(glms_vec3(matrix.col[i]));
        if (!isnormal(length)) return glms_quat_identity();
        matrix.col[i] = glms_vec4_scale(matrix.col[i], sign / length);
    }
    return rotation_normalised(glms_mat4_quat(matrix));
}

/* A rigid mesh belongs to the bone that it hangs from, if there is one. */
static ModelBinding rigid_binding(const Figure *figure, int32_t node) {
    const Joint *joints = figure->rig->skeleton.items;
    ModelBinding binding = {glms_mat4_identity(), node};
    while (binding.joint != NO_JOINT && !joints[binding.joint].bone) {
        binding.inverse_bind =
            glms_mat4_mul(transform_matrix(&joints[binding.joint].rest), binding.inverse_bind);
        binding.joint = joints[binding.joint].parent;
    }
    return binding.joint == NO_JOINT ? (ModelBinding){glms_mat4_identity(), node} : binding;
}

static void add_skin(Figure *figure, const Model *model, const ModelPart *part, Skin skin) {
    ModelBinding rigid = rigid_binding(figure, part->node);
    for (size_t i = 0; i < part->vertex_count; i++) {
        const ModelVertex *vertex = &model->vertices.items[part->first_vertex + i];
        const ModelBinding *heaviest = &rigid;
        float most = 0;
        for (int k = 0; k < 4 && skin.first != NO_SKIN; k++) {
            const ModelBinding *binding = &model->bindings.items[skin.first + vertex->bindings[k]];
            figure->joints[binding->joint].deforms |= vertex->weights[k] > 0;
            if (vertex->weights[k] > most) heaviest = binding, most = vertex->weights[k];
        }
        figure->joints[heaviest->joint].deforms = true;
        figure->skin.items[figure->skin.count++] =
            (SkinPoint){transform_point(heaviest->inverse_bind, vertex->position), heaviest->joint};
    }
}

static void link_joints(Figure *figure) {
    for (FigureJoint *joint = figure->joints; joint < figure->joints + figure->count; joint++) {
        joint->carries = joint->deforms;
        joint->first_child = joint->next_sibling = joint->longest_child = NO_JOINT;
        joint->depth = 0;
    }
    for (int32_t i = figure->count - 1; i > 0; i--) {
        FigureJoint *joint = &figure->joints[i],
                    *parent = &figure->joints[figure_parent(figure, i)];
        if (!joint->carries) continue;
        parent->carries = true;
        joint->next_sibling = parent->first_child;
        parent->first_child = i;
        float depth = joint->depth + glms_vec3_distance(joint->position, parent->position);
        if (depth >= parent->depth) parent->depth = depth, parent->longest_child = i;
    }
}

static void place_joints(Figure *figure) {
    skeleton_matrices(&figure->rig->skeleton, figure->pose, figure->matrices);
    for (int32_t i = 0; i < figure->count; i++) {
        figure->joints[i].position = matrix_position(figure->matrices[i]);
        figure->joints[i].rotation = matrix_rotation(figure->matrices[i]);
    }
    link_joints(figure);
}

void figure_pose(Figure *figure, const Clip *clip, float time) {
    clip_sample(clip ? clip : &(Clip){0}, &figure->rig->skeleton, time, figure->pose);
    place_joints(figure);
}

static void add_to_mean(Transform *mean, const Transform *sample, int count) {
    float share = 1 / (float)count;
    mean->translation = glms_vec3_lerp(mean->translation, sample->translation, share);
    mean->rotation = glms_quat_nlerp(mean->rotation, sample->rotation, share);
}

void figure_pose_mean(Figure *figure) {
    const Rig *rig = figure->rig;
    Transform sample[figure->count];
    clip_sample(&(Clip){0}, &rig->skeleton, 0, figure->pose);
    int count = 0;
    for (size_t index = 0; index < rig->clips.count; index++) {
        const Clip *clip = &rig->clips.items[index];
        size_t frames = 2 + MAX_MEAN_SAMPLES / rig->clips.count;
        for (size_t frame = 0; frame < frames; frame++) {
            clip_sample(clip, &rig->skeleton, clip_frame_time(clip, frame, frames), sample);
            count++;
            for (int32_t i = 0; i < figure->count; i++)
                add_to_mean(&figure->pose[i], &sample[i], count);
        }
    }
    place_joints(figure);
}

/* As Rigify marks the few of its bones that are not controls. */
static bool is_marked_deforming(const Joint *joint) { return strstr(joint->name, "DEF-"); }

void figure_drop_skin(Figure *figure) {
    const Joint *joints = figure->rig->skeleton.items;
    int bones = 0, marked = 0;
    for (int32_t i = 0; i < figure->count; i++) {
        bones += joints[i].bone;
        marked += is_marked_deforming(&joints[i]);
    }
    for (int32_t i = 1; i < figure->count; i++)
        figure->joints[i].deforms = marked >= MIN_DEFORMING_JOINTS
                                        ? is_marked_deforming(&joints[i])
                                        : joints[i].bone || bones < MIN_DEFORMING_JOINTS;
    figure->skin.count = 0;
    link_joints(figure);
}

bool figure_open(Figure *figure, const Importer *importer) {
    const Model *model = importer->model;
    size_t count = model->rig.skeleton.count;
    *figure = (Figure){.rig = &model->rig,
                       .count = (int32_t)count,
                       .joints = memory_calloc(count, sizeof(FigureJoint)),
                       .pose = memory_alloc(count * sizeof(Transform)),
                       .matrices = memory_alloc(count * sizeof(mat4s))};
    if (!figure->joints || !figure->pose || !figure->matrices ||
        !array_reserve(&figure->skin, model->vertices.count))
        return false;
    for (size_t i = 0; i < model->parts.count; i++)
        add_skin(figure, model, &model->parts.items[i], importer->part_skins.items[i]);
    int deforming = 0;
    for (size_t i = 0; i < count; i++) deforming += figure->joints[i].deforms;
    figure_pose(figure, NULL, 0);
    if (deforming < MIN_DEFORMING_JOINTS) figure_drop_skin(figure);
    return true;
}

void figure_close(Figure *figure) {
    memory_free(figure->joints);
    memory_free(figure->pose);
    memory_free(figure->matrices);
    memory_free(figure->skin.items);
    *figure = (Figure){0};
}

int32_t figure_common_ancestor(const Figure *figure, int32_t a, int32_t b) {
    while (a != b) {
        int32_t *later = a > b ? &a : &b;
        *later = figure_parent(figure, *later);
    }
    return a;
}

int figure_branch_count(const Figure *figure, int32_t joint) {
    int count = 0;
    for (int32_t child = figure->joints[joint].first_child; child != NO_JOINT;
         child = figure->joints[child].next_sibling)
        count += figure->joints[child].first_child != NO_JOINT;
    return count;
}

typedef struct Extent {
    vec3s min, max;
    bool any;
} Extent;

static void extend(Extent *extent, vec3s point) {
    *extent = (Extent){extent->any ? glms_vec3_minv(extent->min, point) : point,
                       extent->any ? glms_vec3_maxv(extent->max, point) : point, true};
}

vec3s figure_bulk(const Figure *figure, int32_t joint) {
    Extent skin = {0}, joints = {0};
    for (size_t i = 0; i < figure->skin.count; i++)
        if (figure_is_under(figure, figure->skin.items[i].joint, joint))
            extend(&skin, figure_skin_position(figure, &figure->skin.items[i]));
    for (int32_t i = joint; i < figure->count; i++)
        if (figure_is_under(figure, i, joint)) extend(&joints, figure->joints[i].position);
    const Extent *extent = skin.any ? &skin : &joints;
    return glms_vec3_sub(glms_vec3_center(extent->min, extent->max),
                         figure->joints[joint].position);
}
