#include "import/humanoid/stand.h"

#include "import/reparent.h"
#include "import/resample.h"
#include "math/rotation.h"

#define MAX_POSED_YAW 10 /* degrees off an axis that are a pose, and not the way that it faces */

/* A take faces as it does over its first step, or the way that it travels if that is much the same.
 */
#define FIRST_STEP 0.5f /* seconds */
#define FIRST_STEP_SAMPLES 8
#define MAX_VEER 20 /* degrees */

/* In lengths of a leg. */
#define MIN_HIPS_HEIGHT 0.5f
#define MIN_OFF_CENTRE 0.4f /* less is how the artist placed it */
#define MIN_OFF_GROUND 0.002f

static void turn_top(Rig *rig, versors rotation) {
    Transform *top = &rig->skeleton.items[0].rest;
    top->rotation = rotation_normalised(glms_quat_mul(rotation, top->rotation));
}

static vec3s snapped(vec3s direction) {
    for (int i = 0; i < 6; i++) {
        vec3s axis = glms_vec3_zero();
        axis.raw[i / 2] = i % 2 ? -1 : 1;
        if (within_degrees(direction, axis, MAX_POSED_YAW)) return axis;
    }
    return direction;
}

/* Whether the model's clips are turned as its rest is. If not, they are what the artist saw. */
static bool clips_agree(Figure *figure, const Model *model, Posture rest) {
    if (model->rig.clips.count == 0) return true;
    figure_pose_mean(figure);
    Posture mean = figure_trunk_posture(figure);
    if (rest.up.y == 1) return glms_vec3_dot(mean.right, rest.right) > mean.right.x;
    /* A swimmer lies along another axis too, but has no ground there. */
    float hips = glms_vec3_dot(figure_middle(figure, HUMANOID_THIGH_L), rest.up);
    return glms_vec3_dot(mean.up, rest.up) > mean.up.y &&
           hips > MIN_HIPS_HEIGHT * figure_leg_length(figure);
}

static versors heading_correction(Figure *figure, const Clip *take) {
    vec3s right = glms_vec3_zero();
    for (int i = 0; i < FIRST_STEP_SAMPLES; i++) {
        figure_pose(figure, take, take->start + FIRST_STEP * (float)i / FIRST_STEP_SAMPLES);
        right = glms_vec3_add(right, figure_trunk_posture(figure).right);
    }
    vec3s forward = glms_vec3_cross(MODEL_UP, right), ends[2];
    for (int i = 0; i < 2; i++) {
        figure_pose(figure, take, i ? take->duration : take->start);
        ends[i] = figure_middle(figure, HUMANOID_THIGH_L);
    }
    vec3s travel = vec3_flatten(glms_vec3_sub(ends[1], ends[0]), MODEL_UP);
    bool goes_straight = glms_vec3_norm(travel) > figure_leg_length(figure) &&
                         within_degrees(travel, forward, MAX_VEER);
    return rotation_twisting(MODEL_UP, goes_straight ? travel : forward, MODEL_FORWARD);
}

bool humanoid_turn_forward(Importer *importer, bool may_yaw) {
    Model *model = importer->model;
    Figure figure;
    bool opened = figure_open(&figure, importer);
    if (opened) {
        Posture rest = figure_posture(&figure);
        rest.right = snapped(rest.right);
        bool is_turned = rest.up.y != 1 || (may_yaw && rest.right.x != 1);
        if (rest.stands && is_turned && clips_agree(&figure, model, rest))
            turn_top(&model->rig, posture_correction(rest));
        if (model->is_motion_capture && may_yaw)
            turn_top(&model->rig, heading_correction(&figure, model->rig.clips.items));
    }
    figure_close(&figure);
    return opened || import_out_of_memory(importer);
}

static float sole_depth(const Physique *physique) {
    return -(physique->feet[SIDE_LEFT].heel.y + physique->feet[SIDE_RIGHT].heel.y) / 2;
}

/* Of the head's skin or else its joints, above the head's own joint in the reference pose. */
static float head_height(const Physique *physique, int32_t head) {
    const Figure *figure = &physique->figure;
    const FigureJoint *joint = &figure->joints[head];
    vec3s up = rotate(joint->rotation, unrotate(physique->reference[head], MODEL_UP));
    float skin = -INFINITY, joints = -INFINITY;
    for (const SkinPoint *point = figure->skin.items;
         point < figure->skin.items + figure->skin.count; point++)
        if (figure_is_under(figure, point->joint, head))
            skin = fmaxf(skin, glms_vec3_dot(figure_skin_position(figure, point), up));
    for (int32_t i = head; i < figure->count; i++)
        if (figure_is_under(figure, i, head))
            joints = fmaxf(joints, glms_vec3_dot(figure->joints[i].position, up));
    return (skin > -INFINITY ? skin : joints) - glms_vec3_dot(joint->position, up);
}

float physique_height(const Physique *physique) {
    const Figure *figure = &physique->figure;
    int32_t head = figure_joint(figure, HUMANOID_HEAD, SIDE_LEFT);
    float ends = sole_depth(physique) + head_height(physique, head);
    Posture posture = figure_posture(figure);
    if (posture.stands)
        return ends + glms_vec3_dot(glms_vec3_sub(figure->joints[head].position,
                                                  figure_middle(figure, HUMANOID_FOOT_L)),
                                    posture.up);
    /* As if its legs and its spine were straight. */
    int32_t hips = figure_joint(figure, HUMANOID_HIPS, SIDE_LEFT);
    float height = ends + physique->leg_length;
    for (int32_t up = head; up != hips; up = figure_parent(figure, up))
        height += figure_distance(figure, up, figure_parent(figure, up));
    return height;
}

/* Joint 0 stays at the origin, where root motion needs it, so a new joint under it is moved. */
static bool shift_model(Importer *importer, vec3s shift) {
    Skeleton *skeleton = &importer->model->rig.skeleton;
    int32_t added = (int32_t)skeleton->count;
    Transform rest = transform_identity();
    rest.translation =
        glms_mat4_mulv3(glms_mat4_inv(transform_matrix(&skeleton->items[0].rest)), shift, 0);
    if (!import_add_joint(importer, "", NULL, 0, &rest)) return false;
    for (int32_t i = 1; i < added; i++)
        if (skeleton->items[i].parent == 0) skeleton->items[i].parent = added;
    return import_sort_joints(importer);
}

bool humanoid_place(Importer *importer, const Physique *physique, float scale) {
    Transform *top = &importer->model->rig.skeleton.items[0].rest;
    Posture posture = figure_posture(&physique->figure);
    vec3s soles = figure_middle(&physique->figure, HUMANOID_FOOT_L);
    float height = soles.y - sole_depth(physique), leg = physique->leg_length;
    soles = vec3_flatten(soles, MODEL_UP);
    if (glms_vec3_norm(soles) < MIN_OFF_CENTRE * leg) soles = glms_vec3_zero();
    if (fabsf(height) >= MIN_OFF_GROUND * leg) soles.y = height;
    top->scale = glms_vec3_scale(top->scale, scale);
    if (!posture.stands || posture.up.y != 1 || importer->model->is_motion_capture ||
        vec3_is_zero(soles))
        return true;
    return shift_model(importer, glms_vec3_scale(soles, -scale));
}
