#include "animation/rig/packed_clip.h"

#include <string.h>

/* Keys that differ by less than this fraction of their size differ by an exporter's rounding:
 * Blender's reaches half of it, at the end of a chain of bones. */
#define CONSTANT_TOLERANCE 3e-5f

/* Cosines of half of a rotation between two keys. A straight line follows one of 20° to within
 * 0.01°, and a bent line does as well for one of 90°. A wider one is cut into equal parts. */
#define MIN_STRAIGHT_COSINE 0.9848f
#define MIN_BENT_COSINE 0.7071f
#define WIDE_ROTATION_PARTS 3

typedef ARRAY(float) Times;

typedef struct Packer {
    PackedClip *packed;
    const Skeleton *skeleton;
    const Transform *reference;
    Times times, lane_times, merged;
} Packer;

/* What one channel is made from. */
typedef struct ChannelSource {
    TrackPath path;
    size_t width;
    const Track *tracks[JOINT_LANES]; /* NULL for a joint that keeps one value */
    vec4s constants[JOINT_LANES];
    vec4s references[JOINT_LANES];
} ChannelSource;

static vec4s vec4_at(const float *f) { return (vec4s){{f[0], f[1], f[2], f[3]}}; }
static versors as_rotation(vec4s v) { return (versors){{v.x, v.y, v.z, v.w}}; }

static vec4s part_of(const Transform *transform, TrackPath path) {
    if (path == TRACK_ROTATION) return vec4_at(transform->rotation.raw);
    return glms_vec4(path == TRACK_SCALE ? transform->scale : transform->translation, 0);
}

static bool is_constant(const Track *track) {
    if (track->key_count > 1 && track->interpolation == INTERPOLATE_CUBIC) return false;
    vec4s first = track_value(track, track->times[0]);
    float tolerance = CONSTANT_TOLERANCE * glms_vec4_norm(first);
    for (size_t i = 0; track->key_count > 1 && i < track_value_count(track); i++)
        if (fabsf(track->values[i] - track->values[i % track_width(track)]) > tolerance)
            return false;
    return true;
}

static ChannelSource source_of(const Packer *packer, const Track *tracks, size_t track_count,
                               size_t group, TrackPath path) {
    ChannelSource source = {.path = path, .width = path == TRACK_ROTATION ? 4 : 3};
    const Transform identity = transform_identity();
    for (size_t lane = 0; lane < JOINT_LANES; lane++) {
        size_t joint = group * JOINT_LANES + lane;
        bool exists = joint < packer->skeleton->count;
        source.constants[lane] =
            part_of(exists ? &packer->skeleton->items[joint].rest : &identity, path);
        source.references[lane] =
            part_of(exists && packer->reference ? &packer->reference[joint] : &identity, path);
    }
    for (const Track *track = tracks; track < tracks + track_count; track++) {
        if (track->path != path) continue;
        source.constants[track->joint % JOINT_LANES] = track_value(track, track->times[0]);
        source.tracks[track->joint % JOINT_LANES] = is_constant(track) ? NULL : track;
    }
    return source;
}

static bool is_cubic(const Track *track) {
    return track && track->interpolation == INTERPOLATE_CUBIC;
}

/* This is linear in `value`, so a spline's differences are a spline. */
static vec4s difference(TrackPath path, vec4s value, vec4s reference) {
    if (path == TRACK_TRANSLATION) return glms_vec4_sub(value, reference);
    if (path == TRACK_ROTATION)
        return vec4_at(
            glms_quat_mul(glms_quat_conjugate(as_rotation(reference)), as_rotation(value)).raw);
    for (int i = 0; i < 3; i++)
        value.raw[i] = reference.raw[i] == 0 ? 1 : value.raw[i] / reference.raw[i];
    return value;
}

/* A rotation is given on the same side as `near`, of the two that mean the same. A cubic one is
 * left as it is, because glTF normalises it only after interpolating. */
static vec4s value_of(const ChannelSource *source, size_t lane, float time, vec4s near) {
    const Track *track = source->tracks[lane];
    vec4s value = track ? track_value(track, time) : source->constants[lane];
    value = difference(source->path, value, source->references[lane]);
    if (source->path != TRACK_ROTATION || is_cubic(track)) return value;
    value = vec4_at(rotation_normalised(as_rotation(value)).raw);
    return glms_vec4_dot(value, near) < 0 ? glms_vec4_negate(value) : value;
}

static vec4s get_lane(const Lanes *components, size_t width, size_t lane) {
    vec4s value = {0};
    for (size_t i = 0; i < width; i++) value.raw[i] = components[i].of[lane];
    return value;
}

static void set_lane(Lanes *components, size_t width, size_t lane, vec4s value) {
    for (size_t i = 0; i < width; i++) components[i].of[lane] = value.raw[i];
}

/* Of half the angle that a linear rotation track turns on its way to a key; otherwise 1. */
static float cosine_before(const Track *track, size_t key) {
    if (track->path != TRACK_ROTATION || track->interpolation != INTERPOLATE_LINEAR) return 1;
    const float *value = track->values + 4 * key;
    return fabsf(glms_vec4_dot(vec4_at(value - 4), vec4_at(value)));
}

static bool has_wide_rotation(const ChannelSource *source) {
    for (size_t lane = 0; lane < JOINT_LANES; lane++) {
        const Track *track = source->tracks[lane];
        for (size_t key = 1; track && key < track->key_count; key++)
            if (cosine_before(track, key) < MIN_STRAIGHT_COSINE) return true;
    }
    return false;
}

/* There is room for it. */
static void add_time(Times *times, float time) {
    if (times->count == 0 || time > times->items[times->count - 1])
        times->items[times->count++] = time;
}

/* Where a track jumps, it gets a key at the last instant before. */
static bool list_times(const Track *track, Times *times) {
    times->count = 0;
    if (!array_reserve(times, (WIDE_ROTATION_PARTS + 1) * track->key_count)) return false;
    for (size_t key = 0; key < track->key_count; key++) {
        float time = track->times[key];
        if (key > 0 && cosine_before(track, key) < MIN_BENT_COSINE)
            for (int part = 1; part < WIDE_ROTATION_PARTS; part++)
                add_time(times,
                         glm_lerp(track->times[key - 1], time, (float)part / WIDE_ROTATION_PARTS));
        if ((key > 0 && track->interpolation == INTERPOLATE_STEP) ||
            (key + 1 < track->key_count && track->times[key + 1] == time))
            add_time(times, nextafterf(time, -INFINITY));
        add_time(times, time);
    }
    return true;
}

static bool merge_times(Packer *packer) {
    Times a = packer->times, b = packer->lane_times, *merged = &packer->merged;
    merged->count = 0;
    if (!array_reserve(merged, a.count + b.count)) return false;
    for (size_t i = 0, k = 0; i < a.count || k < b.count;) {
        bool takes_a = k == b.count || (i < a.count && a.items[i] < b.items[k]);
        add_time(merged, takes_a ? a.items[i++] : b.items[k++]);
    }
    packer->times = *merged;
    *merged = a;
    return true;
}

static bool gather_times(Packer *packer, const ChannelSource *source) {
    packer->times.count = 0;
    for (size_t lane = 0; lane < JOINT_LANES; lane++)
        if (source->tracks[lane] &&
            !(list_times(source->tracks[lane], &packer->lane_times) && merge_times(packer)))
            return false;
    return true;
}

static void *add_block(PackedClip *packed, size_t size) {
    if (!array_reserve(&packed->blocks, packed->blocks.count + 1)) return NULL;
    void *block = memory_alloc_aligned(sizeof(Lanes), size);
    if (block) packed->blocks.items[packed->blocks.count++] = block;
    return block;
}

/* Those of an earlier channel if they are the same, so that a sample searches them once. */
static const float *keep_times(Packer *packer, size_t group) {
    const Times *times = &packer->times;
    size_t size = times->count * sizeof(float);
    for (size_t i = 0; i < (group + 1) * TRACK_PATHS; i++) {
        const Channel *earlier = &packer->packed->channels[i / TRACK_PATHS][i % TRACK_PATHS];
        if (earlier->times && earlier->key_count == times->count &&
            memcmp(earlier->times, times->items, size) == 0)
            return earlier->times;
    }
    float *kept = add_block(packer->packed, size);
    return kept ? memcpy(kept, times->items, size) : NULL;
}

static void fill_keys(const ChannelSource *source, const Channel *channel, Lanes *keys) {
    for (size_t lane = 0; lane < JOINT_LANES; lane++) {
        vec4s value = {0};
        for (size_t key = 0; key < channel->key_count; key++) {
            if (key == 0 || source->tracks[lane])
                value = value_of(source, lane, channel->times ? channel->times[key] : 0, value);
            set_lane(keys + key * source->width, source->width, lane, value);
        }
    }
}

/* The bends with which the line passes through a lane's values at two times between the keys. That
 * gives a cubic track exactly. */
static void fit_bends(const ChannelSource *source, const Channel *channel, size_t key, size_t lane,
                      Lanes *bends) {
    size_t width = source->width;
    vec4s from = get_lane(channel->keys + key * width, width, lane);
    vec4s to = get_lane(channel->keys + (key + 1) * width, width, lane), found[2];
    float start = channel->times[key], span = channel->times[key + 1] - start, at[2];
    for (int i = 0; i < 2; i++) {
        float time = start + (i ? 0.75f : 0.25f) * span, t = at[i] = (time - start) / span;
        /* Keys that are an instant apart have no time between them. */
        if (t <= 0 || t >= 1 || (i && t == at[0])) return;
        vec4s gap = glms_vec4_sub(value_of(source, lane, time, from), glms_vec4_lerp(from, to, t));
        found[i] = glms_vec4_divs(gap, t * (1 - t));
    }
    vec4s slope = glms_vec4_divs(glms_vec4_sub(found[1], found[0]), at[1] - at[0]);
    vec4s first = glms_vec4_sub(found[0], glms_vec4_scale(slope, at[0]));
    set_lane(bends, width, lane, first);
    set_lane(bends + width, width, lane, glms_vec4_add(first, slope));
}

static bool add_bends(Packer *packer, const ChannelSource *source, Channel *channel) {
    size_t per_key = 2 * source->width, size = (channel->key_count - 1) * per_key * sizeof(Lanes);
    Lanes *bends = add_block(packer->packed, size);
    if (!bends) return false;
    channel->bends = memset(bends, 0, size);
    for (size_t key = 0; key + 1 < channel->key_count; key++)
        for (size_t lane = 0; lane < JOINT_LANES; lane++)
            if (source->tracks[lane]) fit_bends(source, channel, key, lane, bends + key * per_key);
    return true;
}

static bool pack_channel(Packer *packer, const ChannelSource *source, size_t group) {
    Channel *channel = &packer->packed->channels[group][source->path];
    if (!gather_times(packer, source)) return false;
    channel->key_count = packer->times.count > 1 ? (uint32_t)packer->times.count : 1;
    if (channel->key_count > 1) {
        const float *times = keep_times(packer, group);
        if (!times) return false;
        uint32_t last = channel->key_count - 1;
        channel->times = times;
        channel->keys_per_second = fminf((float)last / (times[last] - times[0]), FLT_MAX);
    }
    Lanes *keys = add_block(packer->packed, channel->key_count * source->width * sizeof(Lanes));
    if (!keys) return false;
    fill_keys(source, channel, keys);
    channel->keys = keys;
    for (size_t lane = 0; lane < JOINT_LANES; lane++)
        channel->has_spline |= is_cubic(source->tracks[lane]);
    bool is_bent = channel->times && (channel->has_spline || has_wide_rotation(source));
    return !is_bent || add_bends(packer, source, channel);
}

static bool is_at_rest(const Packer *packer, const ChannelSource *source, size_t group) {
    ChannelSource rest = source_of(packer, &(Track){0}, 0, group, source->path);
    for (size_t lane = 0; lane < JOINT_LANES; lane++) {
        vec4s value = rest.constants[lane];
        float tolerance = CONSTANT_TOLERANCE * glms_vec4_norm(value);
        if (packer->reference || source->tracks[lane] ||
            glms_vec4_distance(source->constants[lane], value) > tolerance)
            return false;
    }
    return true;
}

static bool pack_groups(Packer *packer, const Clip *clip) {
    const Track *tracks = clip->tracks.items;
    for (size_t group = 0, end = 0; group < joint_group_count(packer->skeleton); group++) {
        size_t first = end;
        while (end < clip->tracks.count && (size_t)tracks[end].joint / JOINT_LANES == group) end++;
        for (TrackPath path = 0; path < TRACK_PATHS; path++) {
            ChannelSource source = source_of(packer, end > first ? tracks + first : &(Track){0},
                                             end - first, group, path);
            if (!pack_channel(packer, &source, group)) return false;
            if (path != TRACK_ROTATION && !is_at_rest(packer, &source, group))
                packer->packed->moved[group / CHAR_BIT] |= 1 << group % CHAR_BIT;
        }
    }
    return true;
}

PackedClip *packed_clip_create(const Clip *clip, const Skeleton *skeleton,
                               const Transform *reference) {
    size_t size = sizeof(PackedClip) + joint_group_count(skeleton) * TRACK_PATHS * sizeof(Channel);
    Packer packer = {
        .packed = memory_calloc(1, size), .skeleton = skeleton, .reference = reference};
    bool is_whole = packer.packed && pack_groups(&packer, clip);
    memory_free(packer.times.items);
    memory_free(packer.lane_times.items);
    memory_free(packer.merged.items);
    if (is_whole) return packer.packed;
    packed_clip_destroy(packer.packed);
    return NULL;
}

void packed_clip_destroy(PackedClip *packed) {
    if (!packed) return;
    for (size_t i = 0; i < packed->blocks.count; i++) memory_free_aligned(packed->blocks.items[i]);
    memory_free((void *)packed->blocks.items);
    memory_free(packed);
}
