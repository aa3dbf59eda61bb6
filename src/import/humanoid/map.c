#include "import/humanoid/map.h"

#include "import/humanoid/fingers.h"
#include "import/humanoid/limbs.h"
#include "import/humanoid/names.h"
#include "import/humanoid/trunk.h"
#include "math/rotation.h"

#include <string.h>

/* In a map that is being found: the rig is to have no such joint. Joint 0 is no node of the file.
 */
#define LEFT_OUT 0

/* Degrees between the legs and the trunk. A back that is nearer to level is an animal's. */
#define MAX_STOOP 55

#define MIN_BONE 0.02f /* of a limb's length */

static const HumanoidJoint LIMBS[] = {HUMANOID_THIGH_L, HUMANOID_THIGH_R, HUMANOID_UPPER_ARM_L,
                                      HUMANOID_UPPER_ARM_R};

static bool is_hand(HumanoidJoint joint) {
    return joint == HUMANOID_HAND_L || joint == HUMANOID_HAND_R;
}

bool humanoid_requires(HumanoidJoint joint) {
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
        if (joint >= LIMBS[i] && joint < LIMBS[i] + 3) return true;
    return joint == HUMANOID_HIPS || joint == HUMANOID_HEAD;
}

static bool has_fingers_on_forearm(const Figure *figure, int32_t forearm) {
    return forearm != NO_JOINT && figure_branch_count(figure, forearm) >= 3;
}

/* HUMANOID_JOINT_COUNT if they are all there. */
static HumanoidJoint missing_limb_joint(const Figure *figure, const int32_t *map) {
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
        for (HumanoidJoint joint = LIMBS[i]; joint < LIMBS[i] + 3; joint++)
            if (map[joint] == NO_JOINT &&
                !(is_hand(joint) && has_fingers_on_forearm(figure, map[joint - 1])))
                return joint;
    return HUMANOID_JOINT_COUNT;
}

static bool missing(Model *model, HumanoidJoint joint, const char *cause) {
    model->humanoid_fault = (HumanoidFault){joint, cause};
    return false;
}

static void find_limbs(const Figure *figure, int32_t *map) {
    if (missing_limb_joint(figure, map) == HUMANOID_JOINT_COUNT) return;
    bool had_hand[] = {map[HUMANOID_HAND_L] != NO_JOINT, map[HUMANOID_HAND_R] != NO_JOINT};
    map_limbs_by_shape(figure, map);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        HumanoidJoint hand = humanoid_on_side(HUMANOID_HAND_L, side);
        /* What was taken for the hand is one of several fingers. */
        if (!had_hand[side] && has_fingers_on_forearm(figure, map[hand - 1]) &&
            (map[hand] == NO_JOINT || figure_branch_count(figure, map[hand]) < 2))
            map[hand] = NO_JOINT;
    }
}

static void find_toes_and_shoulders(const Figure *figure, int32_t *map) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        int32_t *toe = &map[humanoid_on_side(HUMANOID_TOE_L, side)];
        int32_t *shoulder = &map[humanoid_on_side(HUMANOID_SHOULDER_L, side)];
        int32_t foot = map[humanoid_on_side(HUMANOID_FOOT_L, side)];
        int32_t arm = map[humanoid_on_side(HUMANOID_UPPER_ARM_L, side)];
        if (*toe == NO_JOINT) *toe = figure->joints[foot].longest_child;
        if (*shoulder != NO_JOINT) continue;
        for (int32_t up = figure_parent(figure, arm);
             !figure_is_under(figure, map[HUMANOID_HEAD], up) &&
             figure_is_under(figure, up, map[HUMANOID_HIPS]);
             up = figure_parent(figure, up))
            *shoulder = up;
    }
}

/* No joint may stand for two, or lie above one that it hangs from in a body. */
static bool check_order(Model *model, const Figure *figure, const int32_t *map) {
    for (HumanoidJoint joint = HUMANOID_HIPS + 1; joint < HUMANOID_JOINT_COUNT; joint++) {
        if (map[joint] == NO_JOINT) continue;
        for (HumanoidJoint other = 0; other < joint; other++)
            if (map[other] == map[joint])
                return missing(model, joint, "would be a joint that stands for another already");
        for (HumanoidJoint up = joint; up != HUMANOID_HIPS;) {
            up = humanoid_parent(up);
            if (map[up] != NO_JOINT && figure_is_under(figure, map[up], map[joint]))
                return missing(model, joint, "would be above the joint that it should hang from");
        }
    }
    return true;
}

static bool check_limbs_apart(Model *model, const Figure *figure, const int32_t *map) {
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
        for (size_t k = 0; k < COUNT_OF(LIMBS); k++)
            if (i != k && figure_is_under(figure, map[LIMBS[i]], map[LIMBS[k]]))
                return missing(model, LIMBS[i], "would be part of another limb");
    return true;
}

static bool check_lengths(Model *model, const Figure *figure, const int32_t *map) {
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++) {
        const int32_t *limb = &map[LIMBS[i]];
        float upper = figure_distance(figure, limb[0], limb[1]);
        float lower = limb[2] == NO_JOINT ? upper : figure_distance(figure, limb[1], limb[2]);
        if (!(fminf(upper, lower) > MIN_BONE * (upper + lower)))
            return missing(model, LIMBS[i] + (upper <= lower ? 1 : 2),
                           "would be in the same place as the joint before it");
    }
    return true;
}

static bool is_upright(const Figure *figure, const int32_t *map) {
    vec3s feet = figure_between(figure, map[HUMANOID_FOOT_L], map[HUMANOID_FOOT_R]);
    vec3s pelvis = figure_between(figure, map[HUMANOID_THIGH_L], map[HUMANOID_THIGH_R]);
    vec3s arms = figure_between(figure, map[HUMANOID_UPPER_ARM_L], map[HUMANOID_UPPER_ARM_R]);
    return within_degrees(glms_vec3_sub(pelvis, feet), glms_vec3_sub(arms, pelvis), MAX_STOOP);
}

static void swap_sides(int32_t *map) {
    for (HumanoidJoint left = HUMANOID_THIGH_L; left < HUMANOID_THIGH_R; left++) {
        int32_t right = map[humanoid_opposite(left)];
        map[humanoid_opposite(left)] = map[left];
        map[left] = right;
    }
}

/* `map` starts with what was given and named. A model that someone has called a humanoid, or that
 * has only clips and so may rest in any pose, is taken at its word. */
static bool complete_map(Model *model, const Figure *figure, const int32_t *given, int32_t *map) {
    bool is_stated = false;
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++) is_stated |= given[i] != NO_JOINT;
    bool is_named = missing_limb_joint(figure, map) == HUMANOID_JOINT_COUNT;
    find_limbs(figure, map);
    HumanoidJoint lacking = missing_limb_joint(figure, map);
    if (lacking != HUMANOID_JOINT_COUNT) return missing(model, lacking, "was not found");
    if (!check_limbs_apart(model, figure, map) || !check_lengths(model, figure, map)) return false;
    bool has_meshes = model->vertices.count > 0;
    if (!is_stated && (has_meshes || !is_named) && !is_upright(figure, map))
        return missing(model, HUMANOID_UPPER_ARM_L, "was not found above the hips");
    if (!is_stated && has_meshes && map_is_mirrored(figure, map)) swap_sides(map);
    if (!map_trunk(figure, given, map)) return missing(model, HUMANOID_HEAD, "was not found");
    find_toes_and_shoulders(figure, map);
    map_fingers(figure, map);
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++)
        if (map[i] == LEFT_OUT) map[i] = NO_JOINT;
    return check_order(model, figure, map);
}

static bool read_corrections(Importer *importer, JointCorrections corrections, int32_t *map) {
    for (size_t i = 0; i < corrections.count; i++) {
        const JointCorrection *correction = &corrections.items[i];
        int32_t joint = LEFT_OUT;
        if (correction->name && !import_find_joint(importer, correction->name, &joint))
            return false;
        if (!correction->name && humanoid_requires(correction->joint))
            return import_fail(importer, GAIT_BAD_VALUE, "a humanoid cannot do without its '%s'",
                               humanoid_joint_name(correction->joint));
        for (int other = 0; other < HUMANOID_JOINT_COUNT; other++)
            if (map[other] == joint && importer->stated_joints[other] == joint)
                map[other] = NO_JOINT;
        map[correction->joint] = joint;
    }
    return true;
}

/* A skin may leave out joints that it needs no weights for, and a file of clips may rest in a pose
 * that is nothing like a body's. */
typedef enum Attempt { WITH_SKIN, WITHOUT_SKIN, IN_MEAN_POSE } Attempt;

static bool try_each_way(Importer *importer, Figure *figure, const int32_t *given) {
    Model *model = importer->model;
    Humanoid *humanoid = &model->rig.humanoid;
    HumanoidFault first_fault = {0};
    for (Attempt attempt = figure->skin.count ? WITH_SKIN : WITHOUT_SKIN;
         attempt <= (model->vertices.count ? WITHOUT_SKIN : IN_MEAN_POSE); attempt++) {
        if (attempt == WITHOUT_SKIN) figure_drop_skin(figure);
        if (attempt == IN_MEAN_POSE) figure_pose_mean(figure);
        memcpy(humanoid->joints, given, sizeof humanoid->joints);
        if (!map_by_names(figure, humanoid->joints)) return import_out_of_memory(importer);
        humanoid->found = complete_map(model, figure, given, humanoid->joints);
        if (humanoid->found) return true;
        if (!first_fault.cause) first_fault = model->humanoid_fault;
    }
    model->humanoid_fault = first_fault;
    return true;
}

bool humanoid_map(Importer *importer, JointCorrections corrections) {
    int32_t given[HUMANOID_JOINT_COUNT];
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++)
        given[i] = importer->stated_joints[i] ? importer->stated_joints[i] : NO_JOINT;
    if (!read_corrections(importer, corrections, given)) return false;
    Figure figure;
    bool tried = figure_open(&figure, importer) ? try_each_way(importer, &figure, given)
                                                : import_out_of_memory(importer);
    figure_close(&figure);
    return tried && (importer->model->rig.humanoid.found || corrections.count == 0 ||
                     humanoid_refuse(importer, "it has a `humanoid` key"));
}

bool humanoid_refuse(Importer *importer, const char *need) {
    HumanoidFault fault = importer->model->humanoid_fault;
    const char *name = humanoid_joint_name(fault.joint);
    return import_fail(importer, GAIT_BAD_VALUE,
                       "%s, but is not a humanoid: its '%s' %s. If it has one, name it with the "
                       "`humanoid` key, as in humanoid = { %s = \"JOINT\" }; `gait inspect` lists "
                       "its joints",
                       need, name, fault.cause, name);
}
