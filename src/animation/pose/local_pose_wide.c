/* The stages that work relative to each joint's parent. A block of joints goes through all of them
 * before the next begins, so they need the same small stack for any rig. */
#include "animation/pose/kernels.h"
#include "animation/pose/transforms_wide.h"

#include <string.h>

/* Seconds. Keys that are nearer than this make a jump, and not a motion. */
#define MIN_MOTION_SPAN 1e-4f

#define ROUNDING 1e-6f /* of a value */

#define BLOCK_GROUPS CHAR_BIT

/* Part of a pose. Its rotations may have any length, until a stage needs them to have one. */
typedef struct Block {
    Transforms groups[BLOCK_GROUPS];
    size_t first, count; /* of the rig's groups */
} Block;

/* Where a clip's time falls among the keys that were searched last. */
typedef struct Cursor {
    const float *times;
    size_t key;
    Floats fraction;
} Cursor;

/* The last key at or before `time`, which is before the last of all. Keys are most often evenly
 * spaced, and then the first guess is right. */
WIDE size_t find_key(const Channel *channel, float time) {
    const float *times = channel->times;
    uint32_t last = channel->key_count - 2;
    size_t guess = (uint32_t)glm_min((time - times[0]) * channel->keys_per_second, (float)last);
    if (guess <= last && times[guess] <= time && time < times[guess + 1]) return guess;
    return LOWER_BOUND(i, last, times[i + 1] <= time);
}

/* Outside its keys a channel holds the nearest one. */
WIDE Cursor seek(const ClipSample *sample, const Channel *channel) {
    const float *times = channel->times;
    float time = glm_clamp(sample->time, times[0], times[channel->key_count - 1]);
    size_t key = find_key(channel, time);
    float span = times[key + 1] - times[key], elapsed = time - times[key];
    if (sample->extrapolation != 0 && time == sample->time && span >= MIN_MOTION_SPAN)
        elapsed += glm_clamp(sample->extrapolation, -span, span);
    return (Cursor){times, key, splat(elapsed / span)};
}

WIDE Floats lerp_lanes(const Lanes *from, size_t width, Floats t) {
    Floats start = load(from->of);
    return start + (load(from[width].of) - start) * t;
}

WIDE void sample_channel(const ClipSample *sample, Cursor *cursor, const Channel *channel,
                         size_t width, Floats *value) {
    if (!channel->times) {
        for (size_t i = 0; i < width; i++) value[i] = load(channel->keys[i].of);
        return;
    }
    if (channel->times != cursor->times) *cursor = seek(sample, channel);
    Floats t = cursor->fraction;
    const Lanes *key = channel->keys + cursor->key * width;
    for (size_t i = 0; i < width; i++) value[i] = lerp_lanes(key + i, width, t);
    if (!channel->bends) return;
    const Lanes *bend = channel->bends + cursor->key * 2 * width;
    for (size_t i = 0; i < width; i++) value[i] += (t - t * t) * lerp_lanes(bend + i, width, t);
}

WIDE Vectors sample_vectors(const ClipSample *sample, Cursor *cursor, const Channel *channel) {
    Floats value[3];
    sample_channel(sample, cursor, channel, 3, value);
    return (Vectors){value[0], value[1], value[2]};
}

/* `inverse_length` is what makes them of unit length. But for a spline's they are within 0.4% of
 * that already, and one step of Newton's method does for a square root. */
WIDE Rotations sample_rotations(const ClipSample *sample, Cursor *cursor, const Channel *channel,
                                Floats *inverse_length) {
    Floats value[4];
    sample_channel(sample, cursor, channel, 4, value);
    Rotations q = {{value[0], value[1], value[2]}, value[3]};
    if (channel->has_spline)
        *inverse_length = rotations_inverse_length(q);
    else
        *inverse_length = splat(1.5f) - splat(0.5f) * rotations_dot(q, q);
    return q;
}

/* Adds a clip to a weighted sum, or begins one with it. `moved` has a bit for each group that any
 * of its clips does more than turn. */
WIDE void sample_clip(Block *sum, const ClipSample *sample, unsigned moved, bool is_first) {
    Cursor cursor = {0};
    const Floats weight = splat(sample->weight);
    const Channel *channels = sample->clip->channels[sum->first];
    for (size_t i = 0; i < sum->count; i++, channels += TRACK_PATHS) {
        Transforms *pose = &sum->groups[i];
        Floats inverse_length;
        Rotations q = sample_rotations(sample, &cursor, &channels[TRACK_ROTATION], &inverse_length);
        pose->rotation = is_first ? rotations_scaled(q, inverse_length * weight)
                                  : rotations_add(pose->rotation, q, inverse_length * weight);
        if (moved >> i & 1) {
            Vectors v =
                scale3(sample_vectors(sample, &cursor, &channels[TRACK_TRANSLATION]), weight);
            pose->translation = is_first ? v : add3(pose->translation, v);
            v = scale3(sample_vectors(sample, &cursor, &channels[TRACK_SCALE]), weight);
            pose->scale = is_first ? v : add3(pose->scale, v);
        } else if (is_first) {
            pose->translation = load_vectors(channels[TRACK_TRANSLATION].keys);
            pose->scale = load_vectors(channels[TRACK_SCALE].keys);
        }
    }
}

static void sample_and_blend(Block *block, ClipBlend blend) {
    unsigned moved = 0;
    for (int i = 0; i < blend.count; i++)
        moved |= blend.clips[i].clip->moved[block->first / BLOCK_GROUPS];
    sample_clip(block, &blend.clips[0], moved, true);
    for (int i = 1; i < blend.count; i++) sample_clip(block, &blend.clips[i], moved, false);
}

WIDE Vectors decayed(const DecayedOffset *offset, const OffsetPart *part, Floats pose_weight) {
    return add_scaled3(scale3(load_vectors(part->pose), pose_weight), load_vectors(part->velocity),
                       splat(offset->velocity_weight));
}

/* tan(wx) is within 1% of w tan(x) / (1 + 0.28 (1 - w²) tan²(x)) up to 45°, so the angle of even a
 * half turn decays as the weight does. */
WIDE Vectors decayed_tangent(const DecayedOffset *offset, const OffsetPart *rotation) {
    Vectors tangent = load_vectors(rotation->pose);
    float weight = offset->pose_weight;
    Floats divisor = splat(1) + splat(0.28f * (1 - weight * weight)) * dot3(tangent, tangent);
    return decayed(offset, rotation, splat(weight) / divisor);
}

static void inertialise(Block *block, const PoseLayer *layer) {
    for (int i = 0; i < layer->offset_count; i++) {
        const DecayedOffset offset = layer->offsets[i];
        const GroupOffset *group = offset.groups + block->first;
        Floats weight = splat(offset.pose_weight);
        for (Transforms *pose = block->groups, *end = pose + block->count; pose < end;
             pose++, group++) {
            Vectors tangent = decayed_tangent(&offset, &group->rotation);
            Rotations turn = {add3(tangent, tangent), splat(1) - dot3(tangent, tangent)};
            pose->rotation = rotations_product(turn, pose->rotation);
            if (group->only_turns) continue;
            pose->translation =
                add3(pose->translation, decayed(&offset, &group->translation, weight));
            pose->scale = add3(pose->scale, decayed(&offset, &group->scale, weight));
        }
    }
}

WIDE Transforms add(Transforms pose, Transforms difference, Floats weight) {
    difference = transforms_lerp(transforms_identity(), difference, weight);
    return (Transforms){rotations_product(pose.rotation, difference.rotation),
                        add3(pose.translation, difference.translation),
                        multiply3(pose.scale, difference.scale)};
}

/* Lays an upper layer over the pose, or adds it. */
static void apply_layer(Block *block, const PoseLayer *layer) {
    Block own;
    own.first = block->first;
    own.count = block->count;
    sample_and_blend(&own, layer->blend);
    inertialise(&own, layer);
    for (size_t i = 0; i < block->count; i++) {
        int64_t bytes;
        memcpy(&bytes, layer->mask + (block->first + i) * JOINT_LANES, sizeof bytes);
        if (!bytes) continue;
        simde__m256i mask = simde_mm256_cvtepu8_epi32(simde_mm_set_epi64x(0, bytes));
        Floats weight = simde_mm256_cvtepi32_ps(mask) * splat(layer->weight);
        Transforms *pose = &block->groups[i];
        *pose = layer->is_additive ? add(*pose, own.groups[i], weight)
                                   : transforms_lerp(*pose, own.groups[i], weight);
    }
}

static void write_matrices(const Block *block, size_t joint_count, JointMatrices matrices) {
    for (size_t i = 0; i < block->count; i++) {
        size_t first = (block->first + i) * JOINT_LANES;
        char *out = (char *)joint_matrix_at(matrices, first);
        /* A whole group's stores are compiled without their tests. */
        if (joint_count - first >= JOINT_LANES)
            store_matrices(block->groups[i], out, matrices.stride, JOINT_LANES);
        else
            store_matrices(block->groups[i], out, matrices.stride, joint_count - first);
    }
}

/* False if there are none from `first` on. */
static bool begin_block(Block *block, size_t first, size_t group_count) {
    block->first = first;
    block->count = first + BLOCK_GROUPS < group_count ? BLOCK_GROUPS : group_count - first;
    return first < group_count;
}

static void local_pose(const PoseLayer *layers, int layer_count, size_t joint_count,
                       JointMatrices matrices) {
    size_t group_count = (joint_count + JOINT_LANES - 1) / JOINT_LANES;
    Block block;
    for (size_t first = 0; begin_block(&block, first, group_count); first += BLOCK_GROUPS) {
        sample_and_blend(&block, layers[0].blend);
        inertialise(&block, &layers[0]);
        for (int i = 1; i < layer_count; i++) apply_layer(&block, &layers[i]);
        write_matrices(&block, joint_count, matrices);
    }
}

/* What makes the pose `to` into `from`. */
WIDE Transforms difference_of(Transforms from, Transforms to) {
    Rotations turn = rotations_product(from.rotation, rotations_inverse(to.rotation));
    return (Transforms){rotations_scaled(turn, rotations_inverse_length(turn)),
                        sub3(from.translation, to.translation), sub3(from.scale, to.scale)};
}

/* Of q or -q, by the sign of `side`. */
WIDE Vectors quarter_tangent(Rotations q, Floats side) {
    q = rotations_scaled(q, times_sign(splat(1), side));
    /* A later rotation may have passed a half turn, but not by far. */
    return scale3(q.axis, splat(1) / wide_max(splat(1) + q.w, splat(0.5f)));
}

WIDE void store_offset(OffsetPart *part, Vectors now, Vectors later, float interval) {
    store_vectors(part->pose, now);
    store_vectors(part->velocity, scale3(sub3(later, now), splat(1 / interval)));
}

/* Whether two differences from a value are no more than the rounding of a blend. */
WIDE bool is_rounding(Vectors value, Vectors now, Vectors later) {
    Floats squares = dot3(now, now) + dot3(later, later);
    return mask_of(wide_less_equal(squares, dot3(value, value) * splat(ROUNDING * ROUNDING))) ==
           ALL_LANES;
}

WIDE void measure_group(const Transforms *to, Transforms now, Transforms later, float interval,
                        GroupOffset *offset) {
    Floats side = now.rotation.w;
    Floats later_side = times_sign(rotations_dot(now.rotation, later.rotation), side);
    store_offset(&offset->rotation, quarter_tangent(now.rotation, side),
                 quarter_tangent(later.rotation, later_side), interval);
    offset->only_turns = is_rounding(to->translation, now.translation, later.translation) &&
                         is_rounding(to->scale, now.scale, later.scale);
    if (offset->only_turns) return;
    store_offset(&offset->translation, now.translation, later.translation, interval);
    store_offset(&offset->scale, now.scale, later.scale, interval);
}

static float measure_offset(const TransitionPoses *poses, size_t group_count, GroupOffset *groups) {
    const ClipBlend blends[] = {poses->from, poses->to, poses->from_later, poses->to_later};
    Block blocks[COUNT_OF(blends)];
    for (size_t first = 0; first < group_count; first += BLOCK_GROUPS) {
        for (size_t i = 0; i < COUNT_OF(blends); i++) {
            begin_block(&blocks[i], first, group_count);
            sample_and_blend(&blocks[i], blends[i]);
        }
        for (size_t i = 0; i < blocks[0].count; i++)
            measure_group(&blocks[1].groups[i],
                          difference_of(blocks[0].groups[i], blocks[1].groups[i]),
                          difference_of(blocks[2].groups[i], blocks[3].groups[i]), poses->interval,
                          &groups[first + i]);
    }
    Floats largest = splat(0);
    for (size_t i = 0; i < group_count; i++) {
        Vectors tangent = load_vectors(groups[i].rotation.pose);
        largest = wide_max(dot3(tangent, tangent), largest);
    }
    return sqrtf(-wide_reduce_min(-largest)[0]);
}

const PoseKernels POSE_KERNEL(kernels) = {local_pose, measure_offset, POSE_KERNEL(model_space),
                                          POSE_KERNEL(transform), POSE_KERNEL(lowest_point)};
