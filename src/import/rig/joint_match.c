#include "import/rig/joint_match.h"

#include "math/rotation.h"

#include <string.h>

/* A root whose scale differs by more than this is in another unit, and not just posed. An inch is
 * 2.54 centimetres. */
#define MIN_UNIT_RATIO 2.0f

/* A file of clips may rest in any pose, so bones' rotations only break ties between axes. */
#define ROTATION_WEIGHT 0.01f

/* Of a bone's length: a translation that varies by less is an exporter's noise, or a stretch. */
#define MIN_MOVEMENT 0.1f

#define SAME_PLACE 0.01f /* of a joint's distance from the origin */
#define MIN_ROLL 0.05f   /* radians, about 3° */

Transform joint_rest_in_model(const Skeleton *skeleton, int32_t joint) {
    return transform_from_matrix(clip_joint_matrix(NULL, skeleton, joint, 0));
}

static int32_t matching_joint(const Skeleton *rig, const Skeleton *other, const ClipSource *source,
                              int32_t joint) {
    const char *name = other->items[joint].name;
    if (!*name || skeleton_find(other, name) != joint) return NO_JOINT;
    for (size_t i = 0; i < source->rename_count; i++)
        if (strcmp(source->renames[i].from, name) == 0)
            return skeleton_find(rig, source->renames[i].to);
    return skeleton_find(rig, name);
}

static Basis basis_at_rest(const Skeleton *rig, int32_t joint, const Skeleton *other,
                           int32_t other_joint) {
    Transform to = joint_rest_in_model(rig, joint), from = joint_rest_in_model(other, other_joint);
    float scale = to.scale.y / from.scale.y;
    return (Basis){glms_quat_mul(glms_quat_conjugate(from.rotation), to.rotation),
                   isnormal(scale) ? scale : 1};
}

/* How badly the bones agree, if each of the rig's has these axes in the other file. A bone's offset
 * from its parent tells, whatever the pose. */
static float misfit(const Skeleton *rig, const Skeleton *other, const JointMatch *matches,
                    versors axes) {
    float sum = 0;
    for (size_t i = 0; i < other->count; i++) {
        if (matches[i].joint == NO_JOINT) continue;
        const Joint *bone = &rig->items[matches[i].joint];
        if (!bone->bone) continue;
        sum += ROTATION_WEIGHT * (1 - fabsf(glms_quat_dot(axes, matches[i].own.rotation)));
        if (!rig->items[bone->parent].bone) continue;
        vec3s offset = rotate(axes, vec3_unit_or(bone->rest.translation, glms_vec3_zero()));
        sum -=
            glms_vec3_dot(offset, vec3_unit_or(other->items[i].rest.translation, glms_vec3_zero()));
    }
    return sum;
}

/* Exporters offer a primary and a secondary axis for all bones, which makes 24 choices. */
static versors find_bone_axes(const Skeleton *rig, const Skeleton *other,
                              const JointMatch *matches) {
    versors best = ROTATION_NONE;
    float best_misfit = misfit(rig, other, matches, best) - ROTATION_WEIGHT / 10;
    for (int face = 0; face < 6; face++) {
        versors tilt = face < 4 ? rotation_about(vec3_of(1, 0, 0), 90 * face)
                                : rotation_about(vec3_of(0, 0, 1), face == 4 ? 90 : -90);
        for (int roll = 0; roll < 4; roll++) {
            versors axes = glms_quat_mul(tilt, rotation_about(vec3_of(0, 1, 0), 90 * roll));
            float candidate = misfit(rig, other, matches, axes);
            if (candidate >= best_misfit) continue;
            best = axes;
            best_misfit = candidate;
        }
    }
    return best;
}

static bool is_above_skeleton(const Rig *rig, int32_t joint) {
    return joint == 0 || (joint != rig->root && !rig->skeleton.items[joint].bone &&
                          skeleton_is_under(&rig->skeleton, rig->root, joint));
}

/* Within the skeleton, a difference at rest may be only a pose, and must not be taken out. */
static void discount_pose(const Rig *rig, int32_t joint, versors bone_axes, Basis *basis) {
    if (!is_above_skeleton(rig, joint))
        basis->rotation = rig->skeleton.items[joint].bone ? bone_axes : ROTATION_NONE;
}

static bool rest_alike(const Skeleton *rig, const Skeleton *other, const JointMatch *matches) {
    for (int32_t i = 0; i < (int32_t)other->count; i++) {
        if (matches[i].joint == NO_JOINT || !rig->items[matches[i].joint].bone) continue;
        vec3s own = joint_rest_in_model(rig, matches[i].joint).translation;
        if (glms_vec3_distance(own, joint_rest_in_model(other, i).translation) >
            SAME_PLACE * fmaxf(glms_vec3_norm(own), 1e-3f))
            return false;
    }
    return true;
}

/* A bone that is turned, with all under it in the same place, has other axes and not another pose.
 */
static bool has_rolled_bones(const Rig *rig, const Skeleton *other, const JointMatch *matches,
                             versors bone_axes) {
    bool any = false;
    for (const JointMatch *match = matches; match < matches + other->count; match++)
        any |= match->joint != NO_JOINT && rig->skeleton.items[match->joint].bone &&
               rig->skeleton.items[rig->skeleton.items[match->joint].parent].bone &&
               angle_bound(match->parent.rotation, bone_axes) > MIN_ROLL;
    return any && rest_alike(&rig->skeleton, other, matches);
}

void joints_match(const Rig *rig, const Skeleton *other, const ClipSource *source,
                  JointMatch *matches) {
    const Skeleton *skeleton = &rig->skeleton;
    for (int32_t i = 0; i < (int32_t)other->count; i++) {
        int32_t joint = matching_joint(skeleton, other, source, i);
        matches[i] = (JointMatch){.joint = joint > 0 ? joint : NO_JOINT};
        if (joint <= 0) continue;
        matches[i].own = basis_at_rest(skeleton, joint, other, i);
        matches[i].parent =
            basis_at_rest(skeleton, skeleton->items[joint].parent, other, other->items[i].parent);
    }
    versors bone_axes = find_bone_axes(skeleton, other, matches);
    bool is_rolled = has_rolled_bones(rig, other, matches, bone_axes);
    for (JointMatch *match = matches; match < matches + other->count; match++) {
        if (match->joint == NO_JOINT) continue;
        int32_t parent = skeleton->items[match->joint].parent;
        if (!is_rolled) {
            discount_pose(rig, match->joint, bone_axes, &match->own);
            discount_pose(rig, parent, bone_axes, &match->parent);
        }
        float ratio = match->own.scale / match->parent.scale;
        bool changes_unit =
            is_above_skeleton(rig, parent) && fmaxf(ratio, 1 / ratio) > MIN_UNIT_RATIO;
        if (!changes_unit && !is_above_skeleton(rig, match->joint))
            match->own.scale = match->parent.scale;
    }
}

bool joint_is_moved(const Rig *rig, int32_t joint) {
    float limit = MIN_MOVEMENT * glms_vec3_norm(rig->skeleton.items[joint].rest.translation);
    for (const Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++) {
        const Track *tracks = clip->tracks.items;
        size_t place = LOWER_BOUND(i, clip->tracks.count, tracks[i].joint < joint);
        if (place == clip->tracks.count || tracks[place].joint != joint ||
            tracks[place].path != TRACK_TRANSLATION)
            continue;
        Transform key = rig->skeleton.items[joint].rest;
        for (size_t i = 0; i < tracks[place].key_count; i++) {
            track_sample(&tracks[place], tracks[place].times[i], &key);
            if (glms_vec3_distance(key.translation, rig->skeleton.items[joint].rest.translation) >
                limit)
                return true;
        }
    }
    return false;
}

/* A joint's offset in each file, in metres and in the axes of its parent in the rig. They are left
 * alone where they are a matter of pose. */
static void offsets_of(const Rig *rig, const Rig *other, const JointMatch *matches, int32_t joint,
                       vec3s offsets[2]) {
    const JointMatch *match = &matches[joint];
    if (match->joint == NO_JOINT || skeleton_is_under(&rig->skeleton, rig->root, match->joint) ||
        match->joint == humanoid_joint(&rig->humanoid, HUMANOID_HIPS) ||
        joint_is_moved(other, joint))
        return;
    const Joint *own = &rig->skeleton.items[match->joint];
    float metres = fabsf(joint_rest_in_model(&rig->skeleton, own->parent).scale.y);
    vec3s theirs = unrotate(match->parent.rotation, other->skeleton.items[joint].rest.translation);
    offsets[0] = glms_vec3_scale(own->rest.translation, metres);
    offsets[1] = glms_vec3_scale(theirs, metres / match->parent.scale);
}

SkeletonFit joints_fit(const Rig *rig, const Rig *other, const JointMatch *matches) {
    int32_t count = (int32_t)other->skeleton.count;
    float lengths[count][2], sums[2] = {0, 0};
    SkeletonFit fit = {.size = 1,
                       .rests_alike = rest_alike(&rig->skeleton, &other->skeleton, matches)};
    for (int32_t i = 0; i < count; i++) {
        vec3s offsets[2] = {glms_vec3_zero(), glms_vec3_zero()};
        offsets_of(rig, other, matches, i, offsets);
        for (int file = 0; file < 2; file++)
            sums[file] += lengths[i][file] = glms_vec3_norm(offsets[file]);
        vec3s own = vec3_unit_or(offsets[0], glms_vec3_zero());
        fit.directions += lengths[i][0] * glms_vec3_distance(own, vec3_unit_or(offsets[1], own));
    }
    if (!isnormal(sums[0] / sums[1])) return fit;
    fit.size = sums[0] / sums[1];
    fit.directions /= sums[0];
    for (int32_t i = 0; i < count; i++)
        fit.lengths += fabsf(lengths[i][0] - fit.size * lengths[i][1]) / sums[0];
    return fit;
}

/* Exact where the axes are only swapped, or the scale is even. */
static vec3s scale_along(versors axes, vec3s scale) {
    mat4s matrix = glms_quat_mat4(axes);
    vec3s along;
    for (int i = 0; i < 3; i++) {
        vec3s axis = glms_vec3(matrix.col[i]);
        along.raw[i] = glms_vec3_dot(glms_vec3_mul(axis, axis), scale);
    }
    return along;
}

/* Each step is linear, so it suits a cubic key's tangents too. */
void joint_match_convert(const JointMatch *match, Track *track) {
    versors to_parent = glms_quat_conjugate(match->parent.rotation);
    for (size_t i = 0; i < track_value_count(track); i += track_width(track)) {
        float *key = track->values + i;
        if (track->path == TRACK_ROTATION) {
            versors value = {{key[0], key[1], key[2], key[3]}};
            value = glms_quat_mul(glms_quat_mul(to_parent, value), match->own.rotation);
            memcpy(key, value.raw, sizeof value.raw);
            continue;
        }
        vec3s value = vec3_of(key[0], key[1], key[2]);
        value = track->path == TRACK_TRANSLATION
                    ? rotate(to_parent, value)
                    : glms_vec3_scale(scale_along(match->own.rotation, value), match->own.scale);
        value = glms_vec3_divs(value, match->parent.scale);
        memcpy(key, value.raw, sizeof value.raw);
    }
    track->joint = match->joint;
}
