#include "animation/arms/reach.h"

#include "animation/arms/angles.h"
#include "animation/arms/limb.h"
#include "animation/ik/two_bone_ik.h"

/* The fraction of its length past which a limb is helped. Nearer to straight, it looks locked. */
#define EASY_REACH TWO_BONE_SOFT_FRACTION

#define MAX_COLLAR_TURN 20.0f /* degrees */
#define MAX_LEAN 36.0f

/* The body is bent in this many steps, each toward where the last left it short. */
#define PASSES 3

/* Degrees between a hand and its forearm, and the share of a twist that the forearm takes. */
#define MAX_WRIST_BEND 80
#define FOREARM_TWIST 0.5f

typedef struct Reaching {
    const Limb *limb;
    const ReachGoal *goal;
    LimbName name;
    vec3s point;  /* with its weight applied */
    float folded; /* metres from the top of the limb, within which it cannot reach */
    float reach;  /* metres from the top of the limb */
} Reaching;

/* From the furthest that the limb gets toward its point, to that point. */
static vec3s shortfall(const Reaching *reaching, ModelPose *pose) {
    vec3s way = glms_vec3_sub(reaching->point, model_pose_position(pose, reaching->limb->upper));
    return glms_vec3_sub(way, vec3_no_longer_than(way, reaching->reach));
}

/* Likewise from the nearest that it folds to. That is far from the top if its bones are unequal. */
static vec3s overshoot(const Reaching *reaching, ModelPose *pose) {
    vec3s way = glms_vec3_sub(reaching->point, model_pose_position(pose, reaching->limb->upper));
    float excess = fmaxf(reaching->folded - glms_vec3_norm(way), 0);
    return glms_vec3_scale(vec3_unit_or(way, vec3_of(0, 0, -1)), -excess);
}

static Reaching begin(const UpperBody *body, LimbName name, const ReachGoal *goal,
                      ModelPose *pose) {
    const Limb *limb = &body->limbs[name];
    vec3s top = model_pose_position(pose, limb->upper);
    vec3s end = model_pose_position(pose, limb->end);
    /* A point that is far off would straighten the limb in the first moment of its fade. */
    vec3s way = vec3_no_longer_than(glms_vec3_sub(goal->point, top), 2 * limb->length + goal->pull);
    /* A limb that the clips have straighter than that needs no help to stay so. */
    float reach = glm_lerp(fmaxf(glms_vec3_distance(top, end), EASY_REACH * limb->length),
                           EASY_REACH * limb->length, goal->weight);
    vec3s middle = model_pose_position(pose, limb->middle);
    float folded = fabsf(glms_vec3_distance(top, middle) - glms_vec3_distance(middle, end));
    return (Reaching){limb,
                      goal,
                      name,
                      glms_vec3_lerp(end, glms_vec3_add(top, way), goal->weight),
                      folded + (1 - EASY_REACH) * limb->length,
                      reach};
}

/* The turn about a joint that brings a shoulder nearer to its hand's point: an axis, times degrees.
 */
static vec3s turn_to_help(const Reaching *reaching, int32_t joint, float limit, ModelPose *pose) {
    float missing = glms_vec3_norm(shortfall(reaching, pose));
    if (missing == 0) return glms_vec3_zero();
    vec3s pivot = model_pose_position(pose, joint);
    vec3s lever = glms_vec3_sub(model_pose_position(pose, reaching->limb->upper), pivot);
    vec3s way = glms_vec3_sub(reaching->point, pivot);
    float degrees = missing / fmaxf(glms_vec3_norm(lever), 1e-3f) * (float)DEGREES_PER_RADIAN;
    /* Its length is the sine of the angle that is left, so the turn dies away as they line up. */
    vec3s axis =
        glms_vec3_cross(vec3_unit_or(lever, glms_vec3_zero()), vec3_unit_or(way, glms_vec3_zero()));
    return glms_vec3_scale(axis, fminf(degrees, limit * reaching->goal->weight));
}

static void turn_by(int32_t joint, vec3s turn, ModelPose *pose) {
    float degrees = glms_vec3_norm(turn);
    if (degrees > 1e-4f)
        model_pose_turn(pose, joint, rotation_about(glms_vec3_divs(turn, degrees), degrees));
}

static void stretch(const JointChain *spine, const Reaching *hands, int count, ModelPose *pose) {
    for (int pass = 0; pass < PASSES; pass++) {
        vec3s lean = glms_vec3_zero();
        float total = 0;
        for (const Reaching *hand = hands; hand < hands + count; hand++) {
            int32_t collar = hand->limb->collar;
            if (collar != NO_JOINT)
                turn_by(collar, turn_to_help(hand, collar, MAX_COLLAR_TURN / PASSES, pose), pose);
            if (spine->count == 0) continue;
            lean =
                glms_vec3_add(lean, turn_to_help(hand, spine->joints[0], MAX_LEAN / PASSES, pose));
            total += hand->goal->weight;
        }
        for (int i = 0; i < spine->count; i++)
            turn_by(spine->joints[i], glms_vec3_divs(lean, fmaxf(total, 1) * (float)spine->count),
                    pose);
    }
}

/* The least move of the whole body that brings each point that may pull it within reach. */
static vec3s find_pull(const Reaching *all, int count, ModelPose *pose) {
    vec3s pull = glms_vec3_zero();
    float limit = 0;
    for (int pass = 0; pass < 2 * PASSES; pass++) {
        /* The hands come last, so that they win. */
        for (int i = count; i-- > 0;) {
            Reaching moved = all[i];
            float allowed = moved.goal->pull * moved.goal->weight;
            moved.point = glms_vec3_sub(moved.point, pull);
            vec3s miss = glms_vec3_add(shortfall(&moved, pose), overshoot(&moved, pose));
            pull = glms_vec3_add(pull, vec3_no_longer_than(miss, allowed));
            limit = fmaxf(limit, allowed);
        }
    }
    return vec3_no_longer_than(pull, limit);
}

static void move_body(const Animator *animator, const IkGoals *goals, vec3s pull, ModelPose *pose) {
    if (vec3_is_zero(pull)) return;
    model_pose_move(pose, animator->rig->humanoid.joints[HUMANOID_HIPS], ROTATION_NONE,
                    glms_vec3_zero(), pull);
    for (int i = LIMB_FOOT_L; goals->planted > 0 && i <= LIMB_FOOT_R; i++) {
        vec3s ankle = model_pose_position(pose, animator->upper_body.limbs[i].end);
        limb_solve(&animator->upper_body, i, vec3_add_scaled(ankle, pull, -goals->planted), pose);
    }
}

/* Where a relaxed elbow lies, from the line between shoulder and wrist: down, out and back; and
 * forward instead when the arm crosses the chest. */
static vec3s elbow_direction(const Humanoid *humanoid, LimbName arm, vec3s line, ModelPose *pose) {
    HumanoidJoint torso =
        humanoid->joints[HUMANOID_CHEST] == NO_JOINT ? HUMANOID_HIPS : HUMANOID_CHEST;
    versors chest = glms_quat_mul(model_pose_rotation(pose, humanoid->joints[torso]),
                                  glms_quat_conjugate(humanoid->reference[torso]));
    float side = arm == LIMB_HAND_L ? -1 : 1;
    float crossing = fmaxf(-side * unrotate(chest, line).x, 0);
    return rotate(chest, vec3_of(0.5f * side, -1, 0.35f - 1.5f * crossing));
}

/* The signed degrees about a unit axis from one vector to another. */
static float degrees_about(vec3s axis, vec3s from, vec3s to) {
    return (float)atan2_degrees(glms_vec3_dot(glms_vec3_cross(from, to), axis),
                                glms_vec3_dot(vec3_flatten(from, axis), to));
}

static vec3s bone_direction(int32_t from, int32_t to, ModelPose *pose) {
    return vec3_unit_or(
        glms_vec3_sub(model_pose_position(pose, to), model_pose_position(pose, from)),
        vec3_of(0, -1, 0));
}

/* The whole arm turns about that line, so the elbow goes on bending the way that it is made to. */
static void swivel(const Humanoid *humanoid, const Reaching *hand, ModelPose *pose) {
    const Limb *arm = hand->limb;
    vec3s line = bone_direction(arm->upper, arm->end, pose);
    vec3s wanted = elbow_direction(humanoid, hand->name, line, pose);
    /* Along the line, that direction says nothing. */
    float clear = glm_smoothstep(0, 0.3f, glms_vec3_norm(vec3_flatten(wanted, line)));
    float degrees = degrees_about(line, bone_direction(arm->upper, arm->middle, pose), wanted);
    model_pose_turn(pose, arm->upper, rotation_about(line, degrees * clear * hand->goal->weight));
}

static void turn_end(const Reaching *reaching, ModelPose *pose) {
    bool is_hand = reaching->name <= LIMB_HAND_R;
    const Limb *limb = reaching->limb;
    const ReachGoal *goal = reaching->goal;
    if (goal->turn_weight == 0) return;
    versors wanted = goal->rotation;
    vec3s bone = bone_direction(limb->middle, limb->end, pose);
    vec3s fingers = rotate(wanted, vec3_of(0, 0, -1));
    double bend = is_hand ? degrees_between(bone, fingers) : 0;
    if (bend > MAX_WRIST_BEND) {
        vec3s axis = vec3_unit_or(glms_vec3_cross(fingers, bone), rotate(wanted, vec3_of(1, 0, 0)));
        wanted = glms_quat_mul(rotation_about(axis, bend - MAX_WRIST_BEND), wanted);
    }
    versors turn = glms_quat_mul(glms_quat_mul(wanted, limb->level),
                                 glms_quat_conjugate(model_pose_rotation(pose, limb->end)));
    turn = turn_scaled(turn, goal->turn_weight);
    if (is_hand) {
        /* A wrist cannot twist, and skin that is asked to is pinched. */
        vec3s about = glms_vec3_scale(bone, glms_vec3_dot(vec3_of(turn.x, turn.y, turn.z), bone));
        versors twist = turn_scaled(
            rotation_normalised((versors){{about.x, about.y, about.z, turn.w}}), FOREARM_TWIST);
        model_pose_turn(pose, limb->middle, twist);
        turn = glms_quat_mul(turn, glms_quat_conjugate(twist));
    }
    model_pose_turn(pose, limb->end, turn);
}

void reach_solve(const Animator *animator, const IkGoals *goals, ModelPose *pose) {
    const UpperBody *body = &animator->upper_body;
    const Humanoid *humanoid = &animator->rig->humanoid;
    Reaching all[LIMB_COUNT];
    int count = 0, hand_count = 0;
    for (int i = 0; humanoid->found && i < LIMB_COUNT; i++) {
        if (goals->reaches[i].weight == 0) continue;
        all[count++] = begin(body, i, &goals->reaches[i], pose);
        hand_count += i <= LIMB_HAND_R;
    }
    if (count == 0) return;
    stretch(&humanoid->spine, all, hand_count, pose);
    move_body(animator, goals, find_pull(all, count, pose), pose);
    for (int i = 0; i < count; i++) {
        limb_solve(body, all[i].name, all[i].point, pose);
        if (i < hand_count) swivel(humanoid, &all[i], pose);
        turn_end(&all[i], pose);
    }
}
