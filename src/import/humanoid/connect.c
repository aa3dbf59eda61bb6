#include "import/humanoid/connect.h"

#include "import/humanoid/figure.h"
#include "import/reparent.h"

/* In lengths of a thigh. */
#define SAME_PLACE 0.002f
#define MAX_STRAY_DISTANCE 0.75f /* a joint further from every bone is no part of the body */

/* A tree that is being changed. */
typedef struct Plan {
    const Figure *figure;
    const int32_t *map;
    int32_t *parents;
} Plan;

static bool will_be_under(const Plan *plan, int32_t joint, int32_t ancestor) {
    while (joint != NO_JOINT && joint != ancestor) joint = plan->parents[joint];
    return joint == ancestor;
}

static HumanoidJoint standard_joint(const int32_t *map, int32_t joint) {
    HumanoidJoint standard = 0;
    while (standard < HUMANOID_JOINT_COUNT && map[standard] != joint) standard++;
    return standard;
}

static int32_t natural_parent(const int32_t *map, HumanoidJoint joint) {
    do joint = humanoid_parent(joint);
    while (map[joint] == NO_JOINT);
    return map[joint];
}

/* Each hangs from the nearest mapped joint above it in a body, with no other of those between. */
static void plan_body(const Plan *plan) {
    for (HumanoidJoint standard = HUMANOID_HIPS + 1; standard < HUMANOID_JOINT_COUNT; standard++) {
        int32_t joint = plan->map[standard];
        if (joint == NO_JOINT) continue;
        int32_t up = plan->parents[joint], parent = natural_parent(plan->map, standard);
        while (up != NO_JOINT && standard_joint(plan->map, up) == HUMANOID_JOINT_COUNT)
            up = plan->parents[up];
        if (up != parent) plan->parents[joint] = parent;
    }
}

static float distance_to_bone(const Figure *figure, int32_t joint, int32_t from, int32_t to) {
    vec3s bone = figure_offset(figure, from, to), offset = figure_offset(figure, from, joint);
    float along = glms_vec3_dot(offset, bone) / fmaxf(glms_vec3_norm2(bone), 1e-20f);
    return glms_vec3_distance(offset, glms_vec3_scale(bone, glm_clamp_zo(along)));
}

/* The body's joint that is where one of a stray joint's ancestors is, as Rigify's copies are. */
static int32_t twin_of_ancestor(const Plan *plan, const bool *in_body, int32_t stray, float near) {
    for (int32_t up = plan->parents[stray]; up > 0; up = plan->parents[up])
        for (int32_t i = 1; i < plan->figure->count; i++)
            if (in_body[i] && figure_distance(plan->figure, up, i) < near) return i;
    return NO_JOINT;
}

static int32_t nearest_bone(const Plan *plan, const bool *in_body, int32_t stray, float limit) {
    const int32_t *map = plan->map;
    int32_t nearest = NO_JOINT;
    for (int32_t i = 1; i < plan->figure->count; i++) {
        if (!in_body[i] || i == map[HUMANOID_HIPS]) continue;
        float distance = distance_to_bone(plan->figure, stray, plan->parents[i], i);
        if (distance < limit) limit = distance, nearest = plan->parents[i];
    }
    /* What is near the neck is the face, and what is near a collar bone is the breast. */
    if (nearest == NO_JOINT) return NO_JOINT;
    if (nearest == map[HUMANOID_SHOULDER_L] || nearest == map[HUMANOID_SHOULDER_R])
        return plan->parents[nearest];
    bool in_neck =
        map[HUMANOID_NECK] != NO_JOINT && will_be_under(plan, nearest, map[HUMANOID_NECK]);
    return in_neck ? map[HUMANOID_HEAD] : nearest;
}

/* A joint that moves skin, but followed the body only by constraints, follows it by its parent. */
static void plan_strays(const Plan *plan) {
    const Figure *figure = plan->figure;
    int32_t hips = plan->map[HUMANOID_HIPS];
    float thigh = figure_distance(figure, plan->map[HUMANOID_THIGH_L], plan->map[HUMANOID_SHIN_L]);
    bool in_body[figure->count];
    for (int32_t i = 0; i < figure->count; i++) in_body[i] = i == hips;
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++)
        for (int32_t up = plan->map[i]; up != NO_JOINT && !in_body[up]; up = plan->parents[up])
            in_body[up] = true;
    for (int32_t i = 1; i < figure->count; i++) {
        if (!figure->joints[i].deforms || will_be_under(plan, i, hips) ||
            will_be_under(plan, hips, i))
            continue;
        int32_t parent = twin_of_ancestor(plan, in_body, i, SAME_PLACE * thigh);
        if (parent == NO_JOINT) parent = nearest_bone(plan, in_body, i, MAX_STRAY_DISTANCE * thigh);
        if (parent != NO_JOINT) plan->parents[i] = parent;
    }
}

/* Where the fingers leave the forearm, there is a wrist. */
static bool add_hand(Importer *importer, Side side) {
    Rig *rig = &importer->model->rig;
    HumanoidJoint hand = humanoid_on_side(HUMANOID_HAND_L, side);
    int32_t *map = rig->humanoid.joints, forearm = map[hand - 1];
    Transform rest = transform_identity();
    float count = 0;
    for (size_t i = 1; i < rig->skeleton.count; i++) {
        const Joint *below = &rig->skeleton.items[rig->skeleton.items[i].parent];
        if (below->parent != forearm) continue;
        rest.translation = glms_vec3_lerp(rest.translation, below->rest.translation, 1 / ++count);
    }
    map[hand] = (int32_t)rig->skeleton.count;
    if (!import_add_joint(importer, humanoid_joint_name(hand), NULL, forearm, &rest)) return false;
    rig->skeleton.items[map[hand]].bone = rig->skeleton.items[forearm].bone;
    return true;
}

/* The branches of the forearm go with a hand that was added. */
static void plan_palm(const Plan *plan, int32_t hand) {
    const FigureJoint *joints = plan->figure->joints;
    for (int32_t child = joints[plan->parents[hand]].first_child; child != NO_JOINT;
         child = joints[child].next_sibling)
        if (joints[child].first_child != NO_JOINT) plan->parents[child] = hand;
}

/* The joints above `below`, up to and including `top`. A very long chain loses its lowest. */
static JointChain chain_between(const Skeleton *skeleton, int32_t below, int32_t top) {
    JointChain chain = {.count = 0};
    for (int32_t up = top; up != below && chain.count < HUMANOID_MAX_CHAIN;
         up = skeleton->items[up].parent)
        chain.count++;
    for (int32_t up = top, place = chain.count; place-- > 0; up = skeleton->items[up].parent)
        chain.joints[place] = up;
    return chain;
}

static void list_chains(Rig *rig) {
    const int32_t *map = rig->humanoid.joints;
    int32_t chest = natural_parent(map, HUMANOID_NECK);
    rig->humanoid.spine = chain_between(&rig->skeleton, map[HUMANOID_HIPS], chest);
    rig->humanoid.neck =
        chain_between(&rig->skeleton, chest, rig->skeleton.items[map[HUMANOID_HEAD]].parent);
}

bool humanoid_connect(Importer *importer) {
    Rig *rig = &importer->model->rig;
    int32_t first_added = (int32_t)rig->skeleton.count;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        if (rig->humanoid.joints[humanoid_on_side(HUMANOID_HAND_L, side)] == NO_JOINT &&
            !add_hand(importer, side))
            return false;
    Figure figure;
    int32_t parents[rig->skeleton.count];
    bool opened = figure_open(&figure, importer);
    if (opened) {
        Plan plan = {&figure, rig->humanoid.joints, parents};
        for (int32_t i = 0; i < figure.count; i++) parents[i] = figure_parent(&figure, i);
        for (int32_t hand = first_added; hand < figure.count; hand++) plan_palm(&plan, hand);
        plan_body(&plan);
        if (figure.skin.count) plan_strays(&plan);
    }
    figure_close(&figure);
    if (!opened) return import_out_of_memory(importer);
    if (!import_reparent(importer, parents)) return false;
    list_chains(rig);
    return true;
}
