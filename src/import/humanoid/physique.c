#include "import/humanoid/physique.h"

#include "import/humanoid/fingers.h"
#include "import/resample.h"
#include "math/exact.h"
#include "math/rotation.h"

/* Degrees that an elbow or a knee must be bent to show its hinge. A straight limb has up to 15° of
 * sideways bend. */
#define MIN_HINGE_BEND 20

#define MAX_UPRIGHT_LEAN 45 /* degrees */
#define MAX_POSED_TURN 30
#define ARM_THICKNESS 0.08f /* its radius, over its length */

/* A foot is flat on the ground for about a tenth of a run, and for more of a walk. */
#define FOOT_SAMPLES 512
#define PLANTED_SAMPLES 32

/* In lengths of a leg. The usual ones stand in where there is no skin to measure. */
#define MAX_ASYMMETRY 0.04f
#define SOLE_THICKNESS 0.04f
#define MIN_ANKLE_HEIGHT 0.04f
#define MAX_ANKLE_HEIGHT 0.25f
#define USUAL_HEEL 0.07f
#define USUAL_TIP 0.22f

/* While the reference pose is found: what turns each joint to it, from the figure's pose. */
typedef struct Turns {
    Figure *figure;
    versors *of;
    Side side;
} Turns;

static int32_t joint_of(const Turns *turns, HumanoidJoint left) {
    return figure_joint(turns->figure, left, turns->side);
}

/* Turns a joint further, with all that is under it. */
static void turn(const Turns *turns, int32_t joint, versors rotation) {
    for (int32_t i = joint; i < turns->figure->count; i++)
        if (figure_is_under(turns->figure, i, joint))
            turns->of[i] = rotation_normalised(glms_quat_mul(rotation, turns->of[i]));
}

static void set_turn(const Turns *turns, int32_t joint, versors rotation) {
    turn(turns, joint, glms_quat_mul(rotation, glms_quat_conjugate(turns->of[joint])));
}

static vec3s turned_offset(const Turns *turns, int32_t from, int32_t to) {
    return rotate(turns->of[from], figure_offset(turns->figure, from, to));
}

static void point(const Turns *turns, int32_t joint, int32_t at, vec3s direction) {
    turn(turns, joint, rotation_aligning(turned_offset(turns, joint, at), direction));
}

/* Hangs it straight down, so that its end would swing toward `bend`. */
static void straighten_limb(const Turns *turns, HumanoidJoint first, vec3s bend) {
    int32_t top = joint_of(turns, first), middle = joint_of(turns, first + 1),
            end = joint_of(turns, first + 2);
    point(turns, top, middle, MODEL_DOWN);
    vec3s lower = turned_offset(turns, middle, end);
    /* A knee that seems to bend backward is a bird's, and stays so. */
    bool may_be_hinge = first != HUMANOID_THIGH_L || glms_vec3_dot(lower, bend) > 0;
    if (may_be_hinge && !within_degrees(lower, MODEL_DOWN, MIN_HINGE_BEND))
        turn(turns, top, rotation_twisting(MODEL_UP, lower, bend));
    point(turns, middle, end, MODEL_DOWN);
}

static int32_t finger_of(const Turns *turns, int finger, int place) {
    return turns->figure->rig->humanoid.joints[finger_joint(turns->side, finger, place)];
}

/* By its knuckles, where it has them. The forearm takes half of any twist, as a real one does. */
static void straighten_hand(const Turns *turns) {
    int32_t hand = joint_of(turns, HUMANOID_HAND_L), first = NO_JOINT, last = NO_JOINT;
    for (int finger = FINGER_INDEX; finger < HUMANOID_FINGERS; finger++) {
        if (finger_of(turns, finger, 0) == NO_JOINT) continue;
        last = finger_of(turns, finger, 0);
        if (first == NO_JOINT) first = last;
    }
    if (first == last) return;
    vec3s front = turned_offset(turns, hand, first), back = turned_offset(turns, hand, last);
    turn(turns, hand, rotation_aligning(glms_vec3_add(front, back), MODEL_DOWN));
    vec3s knuckles = rotate(turns->of[hand], figure_offset(turns->figure, last, first));
    versors half =
        glms_quat_nlerp(ROTATION_NONE, rotation_twisting(MODEL_UP, knuckles, MODEL_FORWARD), 0.5f);
    turn(turns, joint_of(turns, HUMANOID_FOREARM_L), half);
    turn(turns, hand, half);
}

static void straighten_fingers(const Turns *turns) {
    vec3s thumb = vec3_of(turns->side == SIDE_LEFT ? 0.4f : -0.4f, -1, -0.7f);
    for (int finger = 0; finger < HUMANOID_FINGERS; finger++)
        for (int place = 1; place < HUMANOID_FINGER_JOINTS; place++) {
            int32_t joint = finger_of(turns, finger, place - 1),
                    next = finger_of(turns, finger, place);
            if (joint != NO_JOINT && next != NO_JOINT)
                point(turns, joint, next, finger == FINGER_THUMB ? thumb : MODEL_DOWN);
        }
}

/* Takes the foot as flat where the figure has it, and points it forward. */
static void flatten_foot(const Turns *turns, versors upright) {
    int32_t foot = joint_of(turns, HUMANOID_FOOT_L), toe = joint_of(turns, HUMANOID_TOE_L);
    set_turn(turns, foot, upright);
    vec3s ahead = toe != NO_JOINT ? turned_offset(turns, foot, toe)
                                  : rotate(upright, figure_bulk(turns->figure, foot));
    if (toe != NO_JOINT || within_degrees(vec3_flatten(ahead, MODEL_UP), MODEL_FORWARD, 45))
        turn(turns, foot, rotation_twisting(MODEL_UP, ahead, MODEL_FORWARD));
}

/* Of the joints under `top`. */
static void keep_reference(Physique *physique, const Turns *turns, int32_t top) {
    for (int32_t i = top; i < physique->figure.count; i++)
        if (figure_is_under(&physique->figure, i, top))
            physique->reference[i] =
                glms_quat_mul(turns->of[i], physique->figure.joints[i].rotation);
}

typedef struct Footfall {
    const Clip *clip;
    float time, height;
} Footfall;

/* Poses the figure where its clips have this foot low, heel and toe together. The very lowest is an
 * impact or a stray marker, so it takes the highest of the lowest few. */
static void pose_planted(Figure *figure, Side side) {
    const Rig *rig = figure->rig;
    int32_t foot = figure_joint(figure, HUMANOID_FOOT_L, side);
    int32_t toe = figure_joint(figure, HUMANOID_TOE_L, side);
    Footfall lowest[PLANTED_SAMPLES] = {{NULL, 0, 0}};
    size_t count = 0;
    for (const Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++) {
        size_t frames = 2 + FOOT_SAMPLES / rig->clips.count;
        for (size_t frame = 0; frame < frames; frame++) {
            Footfall sample = {clip, clip_frame_time(clip, frame, frames), 0};
            vec3s ends[2];
            clip_joint_positions(clip, &rig->skeleton,
                                 (JointList){{foot, toe == NO_JOINT ? foot : toe}, 2}, sample.time,
                                 ends);
            sample.height = ends[0].y + ends[1].y;
            INSERT_IN_ORDER(lowest, count, PLANTED_SAMPLES, sample, height);
        }
    }
    const Footfall *planted = &lowest[count ? PLANTED_SAMPLES - 1 : 0];
    figure_pose(figure, planted->clip, planted->time);
}

/* What stands it upright if it is near that already, and otherwise what straightens its trunk. */
static versors level_correction(Posture posture) {
    if (!within_degrees(posture.up, MODEL_UP, MAX_UPRIGHT_LEAN)) return posture_correction(posture);
    return rotation_twisting(MODEL_UP, posture.right, MODEL_RIGHT);
}

static void measure_sole(const Physique *physique, const Turns *turns, Foot *foot) {
    const Figure *figure = &physique->figure;
    int32_t ankle = joint_of(turns, HUMANOID_FOOT_L), toe = joint_of(turns, HUMANOID_TOE_L);
    float leg = physique->leg_length, sole = 0, heel = -INFINITY, tip = INFINITY;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < figure->skin.count; i++) {
            if (!figure_is_under(figure, figure->skin.items[i].joint, ankle)) continue;
            vec3s at = figure_skin_position(figure, &figure->skin.items[i]);
            at = rotate(turns->of[ankle], glms_vec3_sub(at, figure->joints[ankle].position));
            sole = fminf(sole, at.y);
            if (pass == 1 && at.y < sole + SOLE_THICKNESS * leg)
                heel = fmaxf(heel, at.z), tip = fminf(tip, at.z);
        }
    if (!(heel > tip)) {
        sole = -glm_clamp(foot->standing_height, MIN_ANKLE_HEIGHT * leg, MAX_ANKLE_HEIGHT * leg);
        heel = USUAL_HEEL * leg;
        tip = -USUAL_TIP * leg;
    }
    foot->heel = vec3_of(0, sole, heel);
    foot->tip = vec3_of(0, sole, tip);
    foot->ball = toe == NO_JOINT ? foot->tip : turned_offset(turns, ankle, toe);
}

/* By the skin beside the lower half of the arm. With no skin, nothing is in the way. */
static float splay_of(const Turns *turns) {
    const Figure *figure = turns->figure;
    int32_t arm = joint_of(turns, HUMANOID_UPPER_ARM_L),
            hips = figure_joint(figure, HUMANOID_HIPS, SIDE_LEFT);
    int32_t elbow = joint_of(turns, HUMANOID_FOREARM_L),
            other = figure_joint(figure, HUMANOID_UPPER_ARM_L, 1 - turns->side);
    float length = figure_distance(figure, arm, elbow) +
                   figure_distance(figure, elbow, joint_of(turns, HUMANOID_HAND_L));
    float outward = turns->side == SIDE_LEFT ? -1 : 1, slope = -ARM_THICKNESS;
    int32_t head = figure_joint(figure, HUMANOID_HEAD, SIDE_LEFT);
    for (const SkinPoint *point = figure->skin.items;
         point < figure->skin.items + figure->skin.count; point++) {
        if (figure_is_under(figure, point->joint, arm) ||
            figure_is_under(figure, point->joint, other) ||
            figure_is_under(figure, point->joint, head) ||
            !figure_is_under(figure, point->joint, hips))
            continue;
        vec3s at = rotate(turns->of[hips], glms_vec3_sub(figure_skin_position(figure, point),
                                                         figure->joints[arm].position));
        if (-at.y > length / 2 && -at.y < length) slope = fmaxf(slope, outward * at.x / -at.y);
    }
    return (float)atan2_degrees(slope + ARM_THICKNESS, 1);
}

/* A model that was saved in a pose has its head and back turned and tilted. Such a bone almost
 * always has an axis that points to the side when it is not. */
static void square_up(const Turns *turns, int32_t joint) {
    versors rotation = glms_quat_mul(turns->of[joint], turns->figure->joints[joint].rotation);
    for (int i = 0; i < 6; i++) {
        vec3s axis = glms_vec3_zero();
        axis.raw[i / 2] = i % 2 ? -1 : 1;
        axis = rotate(rotation, axis);
        if (within_degrees(axis, MODEL_RIGHT, MAX_POSED_TURN))
            turn(turns, joint, rotation_aligning(axis, MODEL_RIGHT));
    }
}

static bool is_symmetrical(const Turns *turns, float leg_length) {
    static const HumanoidJoint ENDS[] = {HUMANOID_SHIN_L, HUMANOID_FOREARM_L, HUMANOID_HAND_L};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        vec3s across =
            rotate(turns->of[0],
                   figure_offset(turns->figure, figure_joint(turns->figure, ENDS[i], SIDE_LEFT),
                                 figure_joint(turns->figure, ENDS[i], SIDE_RIGHT)));
        if (glms_vec3_norm(vec3_flatten(across, MODEL_RIGHT)) > MAX_ASYMMETRY * leg_length)
            return false;
    }
    return true;
}

static void square_up_trunk(const Turns *turns) {
    const Humanoid *humanoid = &turns->figure->rig->humanoid;
    square_up(turns, humanoid->joints[HUMANOID_HIPS]);
    for (int i = 0; i < humanoid->spine.count; i++) square_up(turns, humanoid->spine.joints[i]);
    for (int i = 0; i < humanoid->neck.count; i++) square_up(turns, humanoid->neck.joints[i]);
    square_up(turns, humanoid->joints[HUMANOID_HEAD]);
}

/* Motion capture's zero pose says nothing of the floor, and nor does one with its hips at zero. */
static bool rests_on_ground(const Physique *physique, const Model *model) {
    float height = figure_middle(&physique->figure, HUMANOID_FOOT_L).y / physique->leg_length;
    return !model->is_motion_capture &&
           (physique->figure.skin.count || (height > 0 && height < MAX_ANKLE_HEIGHT));
}

/* A model stands as its artist posed it. A file of clips may rest in any pose, or in none: then the
 * mean of its clips has the head level and the trunk as it is carried, and a step has a foot flat.
 */
static void find_reference(Physique *physique, const Model *model) {
    Figure *figure = &physique->figure;
    versors of[figure->count];
    Turns turns = {figure, of, SIDE_LEFT};
    Posture posture = figure_posture(figure);
    bool feet_are_flat = posture.stands && rests_on_ground(physique, model);
    physique->floor_is_estimated = !feet_are_flat;
    if (!posture.stands) {
        figure_pose_mean(figure);
        posture = figure_trunk_posture(figure);
    }
    for (int32_t i = 0; i < figure->count; i++) of[i] = posture_correction(posture);
    set_turn(&turns, joint_of(&turns, HUMANOID_HEAD), level_correction(posture));
    if (figure->skin.count && !is_symmetrical(&turns, physique->leg_length))
        square_up_trunk(&turns);
    for (turns.side = SIDE_LEFT; turns.side <= SIDE_RIGHT; turns.side++) {
        physique->arm_splay += splay_of(&turns) / 2;
        straighten_limb(&turns, HUMANOID_THIGH_L, glms_vec3_negate(MODEL_FORWARD));
        straighten_limb(&turns, HUMANOID_UPPER_ARM_L, MODEL_FORWARD);
        straighten_hand(&turns);
        straighten_fingers(&turns);
    }
    keep_reference(physique, &turns, 0);
    for (turns.side = SIDE_LEFT; turns.side <= SIDE_RIGHT; turns.side++) {
        int32_t ankle = joint_of(&turns, HUMANOID_FOOT_L);
        if (!feet_are_flat) pose_planted(figure, turns.side);
        flatten_foot(&turns, level_correction(figure_posture(figure)));
        keep_reference(physique, &turns, ankle);
        physique->feet[turns.side].standing_height = figure->joints[ankle].position.y;
        measure_sole(physique, &turns, &physique->feet[turns.side]);
    }
    figure_pose(figure, NULL, 0);
}

bool physique_measure(Physique *physique, const Importer *importer) {
    *physique = (Physique){.reference =
                               memory_calloc(importer->model->rig.skeleton.count, sizeof(versors))};
    Figure *figure = &physique->figure;
    if (!figure_open(figure, importer) || !physique->reference) return false;
    physique->leg_length = figure_leg_length(figure);
    physique->hip_width = figure_distance(figure, figure_joint(figure, HUMANOID_THIGH_L, SIDE_LEFT),
                                          figure_joint(figure, HUMANOID_THIGH_L, SIDE_RIGHT));
    find_reference(physique, importer->model);
    return true;
}

void physique_free(Physique *physique) {
    figure_close(&physique->figure);
    memory_free(physique->reference);
}
