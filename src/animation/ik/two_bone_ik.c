#include "animation/ik/two_bone_ik.h"

/* Metres. A limb that is folded flat has no direction. */
#define MIN_SPAN 1e-4f

/* The middle joint of a limb is on no clear side while it is within this fraction of the upper
 * bone from the line between the ends. */
#define STRAIGHT_FRACTION 0.08f

TwoBoneReach two_bone_reach(ModelPose *pose, TwoBone limb) {
    Vec3A upper = model_pose_point(pose, limb.upper), end = model_pose_point(pose, limb.end);
    Vec3A middle = model_pose_point(pose, limb.middle);
    Float4 lengths =
        float4_sqrt(vec3a_lengths2(upper - middle, middle - end, upper - end, VEC3A_ZERO));
    float full = lengths[0] + lengths[1];
    return (TwoBoneReach){glm_max(TWO_BONE_SOFT_FRACTION * full, lengths[2]), full};
}

/* The plane that a limb bends in, by unit vectors at right angles. */
typedef struct BendPlane {
    Vec3A along;   /* from the upper joint to the end */
    Vec3A outward; /* to the middle joint's side */
    Vec3A hinge;
} BendPlane;

static BendPlane plane_of(Vec3A along, Vec3A outward) {
    return (BendPlane){along, outward, vec3a_cross(along, outward)};
}

static Vec3A unit_across(Vec3A v, Vec3A line) {
    if (!(vec3a_length2(v) > MIN_SPAN * MIN_SPAN * MIN_SPAN))
        v = vec3a_cross(line, fabsf(line[X]) < 0.5f ? vec3a_of(1, 0, 0) : vec3a_of(0, 1, 0));
    return float4_normalize(v);
}

/* The limb is aimed whole, by the shortest rotation, so that a hinge stays a hinge. */
static BendPlane aimed(BendPlane plane, QuatA swivel, Vec3A line) {
    Vec3A along = quata_rotate(swivel, plane.along), outward = quata_rotate(swivel, plane.outward);
    float cosine = vec3a_dot(along, line);
    if (cosine < NEARLY_OPPOSITE_COSINE)
        return plane_of(line, quata_rotate(quata_between(along, line, outward), outward));
    return plane_of(line, outward - (along + line) * (vec3a_dot(outward, line) / (1 + cosine)));
}

/* A bone in a BendPlane. */
typedef struct Bone {
    float along, out;
} Bone;

static float bone_length2(Bone bone) { return bone.along * bone.along + bone.out * bone.out; }

/* The upper of two bones of these squared lengths, whose ends are `span` apart. */
static Bone upper_bone(float upper2, float lower2, float span) {
    float along = (span * span + upper2 - lower2) / (2 * span);
    return (Bone){along, sqrtf(glm_max(upper2 - along * along, 0))};
}

/* Turns one plane on to another, and a bone in it from `was` to `is`, about the joint at `from`,
 * which goes to `to`. */
static inline SubtreeChange bone_change(int32_t joint, BendPlane old, BendPlane plane, Bone was,
                                        Bone is, Vec3A from, Vec3A to) {
    float scale = 1 / sqrtf(bone_length2(was) * bone_length2(is));
    float cosine = (was.along * is.along + was.out * is.out) * scale;
    float sine = (was.along * is.out - was.out * is.along) * scale;
    Vec3A along = plane.along * cosine + plane.outward * sine;
    Vec3A outward = plane.outward * cosine - plane.along * sine;
    SubtreeChange change;
    change.top = joint;
    for (int i = X; i <= Z; i++)
        change.columns[i] =
            along * old.along[i] + outward * old.outward[i] + plane.hinge * old.hinge[i];
    subtree_change_place(&change, from, to);
    return change;
}

size_t two_bone_changes(ModelPose *pose, TwoBone limb, Vec3A top, const TwoBoneGoal *goal,
                        SubtreeChange changes[TWO_BONE_CHANGES]) {
    Vec3A root = model_pose_point(pose, limb.upper), end = model_pose_point(pose, limb.end);
    Vec3A middle = model_pose_point(pose, limb.middle), upper = middle - root;
    Vec3A whole = end - root, way = goal->target - top;
    Float4 squares = vec3a_lengths2(upper, end - middle, whole, way),
           lengths = float4_sqrt(squares);
    float upper2 = squares[0], lower2 = squares[1], was_span = lengths[2], distance = lengths[3];
    if (!(lengths[0] > MIN_SPAN && lengths[1] > MIN_SPAN)) return 0;
    Vec3A along = was_span > MIN_SPAN ? whole / was_span : upper / lengths[0];
    Vec3A line = along, outward = vec3a_flatten(upper, along);
    if (distance > MIN_SPAN * MIN_SPAN) line = way / distance;
    float span =
        glm_clamp(distance, fabsf(lengths[0] - lengths[1]) + MIN_SPAN, lengths[0] + lengths[1]);
    Bone was = {vec3a_dot(upper, along), vec3a_length(outward)};
    Bone is = upper_bone(upper2, lower2, span);

    /* The middle joint stays on its side. Where that is unclear, it goes the way of `bend` by as
     * much as it has to move, and keeps what little distance it had from that plane. */
    float doubt = 1 - was.out / (STRAIGHT_FRACTION * lengths[0]), aside = 0;
    bool is_unclear = doubt > 0 && is.out > was.out;
    if (is_unclear) outward += vec3a_flatten(goal->bend, along) * (doubt * (is.out - was.out));
    BendPlane old = plane_of(along, unit_across(outward, along));
    if (is_unclear) {
        aside = vec3a_dot(upper, old.hinge);
        was.out = vec3a_dot(upper, old.outward);
        is.out = sqrtf(glm_max(is.out * is.out - aside * aside, 0));
    }

    BendPlane plane = aimed(old, goal->swivel, line);
    Vec3A new_middle = top + line * is.along + plane.outward * is.out + plane.hinge * aside;
    changes[0] = bone_change(limb.upper, old, plane, was, is, root, top);
    changes[1] = bone_change(limb.middle, old, plane, (Bone){was_span - was.along, -was.out},
                             (Bone){span - is.along, -is.out}, middle, new_middle);
    changes[2] = subtree_change_of(limb.end, goal->end_turn, end, top + line * span);
    return TWO_BONE_CHANGES;
}

void two_bone_solve(ModelPose *pose, TwoBone limb, const TwoBoneGoal *goal) {
    SubtreeChange changes[TWO_BONE_CHANGES];
    Vec3A top = model_pose_point(pose, limb.upper);
    model_pose_change(pose, changes, two_bone_changes(pose, limb, top, goal, changes));
}
