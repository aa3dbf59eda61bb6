/* The pose's kernels and mirrored clips, on random rigs, against plain sampling. */
#include "test.h"

#include "animation/pose/model_pose.h"
#include "animation/rig/mirror.h"
#include "math/rotation.h"
#include "proof/rng.h"

#define MAX_JOINTS 70
#define SEEDS 60

static void add_joint(Rig *rig, int32_t parent, Transform rest) {
    Joint joint = {.rest = rest, .name = memory_strdup(""), .parent = parent};
    assert_true(array_push(&rig->skeleton, joint));
}

static Transform random_transform(Rng *rng) {
    return (Transform){rng_rotation(rng), rng_in_cube(rng, 0.3f), glms_vec3_one()};
}

/* Its keys are unevenly spaced, and two may be at one time. */
static Track random_track(Rng *rng, int32_t joint, TrackPath path) {
    Track track = {joint, path, rng_below(rng, 3), 1 + rng_below(rng, 6), NULL, NULL};
    size_t width = track_width(&track);
    track.times = memory_alloc(track.key_count * sizeof(float));
    track.values = memory_alloc(track_value_count(&track) * sizeof(float));
    float time = rng_between(rng, 0, 0.2f);
    for (size_t key = 0; key < track.key_count; key++) {
        track.times[key] = time;
        time += rng_chance(rng, 0.1f) ? 0 : rng_between(rng, 0.01f, 0.4f);
    }
    for (size_t i = 0; i < track_value_count(&track) / width; i++) {
        Transform value = random_transform(rng);
        value.scale = glms_vec3_broadcast(rng_between(rng, 0.95f, 1.05f));
        /* Between keys on opposite sides, a spline passes close to no rotation at all. */
        if (track.interpolation == INTERPOLATE_CUBIC) value.rotation.w += 1;
        memcpy(track.values + i * width,
               path == TRACK_ROTATION ? value.rotation.raw
               : path == TRACK_SCALE  ? value.scale.raw
                                      : value.translation.raw,
               width * sizeof(float));
    }
    return track;
}

static const Clip *add_random_clip(Rng *rng, Rig *rig) {
    Clip clip = {.name = memory_strdup("clip")};
    for (int32_t joint = 0; joint < (int32_t)rig->skeleton.count; joint++)
        for (TrackPath path = 0; path < TRACK_PATHS; path++)
            if (rng_chance(rng, 0.4f))
                assert_true(array_push(&clip.tracks, random_track(rng, joint, path)));
    clip_finish(&clip);
    assert_true(array_push(&rig->clips, clip));
    return &rig->clips.items[rig->clips.count - 1];
}

static Rig random_rig(Rng *rng) {
    Rig rig = {0};
    for (uint32_t i = 0, count = 1 + rng_below(rng, MAX_JOINTS); i < count; i++)
        add_joint(&rig, (int32_t)rng_below(rng, i + 1) - 1, random_transform(rng));
    return rig;
}

static void assert_matrices_near(mat4s a, mat4s b, float tolerance) {
    for (int i = 0; i < 16; i++) assert_near(a.raw[i / 4][i % 4], b.raw[i / 4][i % 4], tolerance);
}

/* Often that of a key, or the instant before it. */
static float random_time(Rng *rng, const Clip *clip) {
    if (clip->tracks.count == 0 || rng_chance(rng, 0.6f)) return rng_between(rng, -0.1f, 2);
    const Track *track = &clip->tracks.items[rng_below(rng, clip->tracks.count)];
    float time = track->times[rng_below(rng, track->key_count)];
    return rng_chance(rng, 0.5f) ? time : nextafterf(time, -1);
}

static void a_packed_clip_gives_what_its_tracks_do(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Rng rng = {seed, 0};
        Rig rig = random_rig(&rng);
        const Clip *clip = add_random_clip(&rng, &rig);
        PackedClip *packed = packed_clip_create(clip, &rig.skeleton, NULL);
        for (int try = 0; try < 40; try++) {
            ClipSample sample = {.clip = packed, .time = random_time(&rng, clip), .weight = 1};
            mat4s found[MAX_JOINTS];
            Transform expected[MAX_JOINTS];
            pose_kernels()->local_pose(&(PoseLayer){.blend = {&sample, 1}}, 1, rig.skeleton.count,
                                       joint_matrices_of(found));
            clip_sample(clip, &rig.skeleton, sample.time, expected);
            for (size_t i = 0; i < rig.skeleton.count; i++)
                assert_matrices_near(found[i], transform_matrix(&expected[i]), 3e-4f);
        }
        packed_clip_destroy(packed);
        rig_free(&rig);
    }
}

static void a_channel_has_only_the_keys_of_its_own_joints(void **state) {
    (void)state;
    Rng rng = {1, 0};
    Rig rig = {0};
    for (int i = 0; i < SKELETON_MAX_JOINTS; i++) add_joint(&rig, i - 1, transform_identity());
    const Clip *clip = add_random_clip(&rng, &rig);
    PackedClip *packed = packed_clip_create(clip, &rig.skeleton, NULL);
    size_t track_keys = 0, channel_keys = 0;
    for (size_t i = 0; i < clip->tracks.count; i++) track_keys += clip->tracks.items[i].key_count;
    for (size_t group = 0; group < joint_group_count(&rig.skeleton); group++)
        for (int path = 0; path < TRACK_PATHS; path++)
            channel_keys += packed->channels[group][path].key_count;
    assert_in_range(channel_keys, track_keys / 2, 2 * track_keys);
    packed_clip_destroy(packed);
    rig_free(&rig);
}

/* Two clips blended, inertialised, and laid and added over themselves. */
static void run_every_kernel(const PoseKernels *kernels, const Rig *rig,
                             PackedClip *const packed[2], mat4s *matrices) {
    static const bool mask[MAX_JOINTS + JOINT_LANES] = {1, 0, 1, 1, [20] = 1};
    GroupOffset groups[MAX_JOINTS / JOINT_LANES + 1];
    ClipSample samples[6];
    for (int i = 0; i < 6; i++)
        samples[i] = (ClipSample){.clip = packed[i % 2], .time = 0.1f * (float)i, .weight = 0.5f};
    ClipBlend a = {samples, 2}, b = {samples + 2, 2}, c = {samples + 4, 2};
    kernels->offset(&(TransitionPoses){a, b, b, c, 0.1f}, joint_group_count(&rig->skeleton),
                    groups);
    PoseLayer layers[] = {{.blend = a, .offsets = &(DecayedOffset){groups, 0.3f, 0.01f}, 1},
                          {.blend = b, .mask = mask, .weight = 0.6f},
                          {.blend = c, .mask = mask, .weight = 0.4f, .is_additive = true}};
    kernels->local_pose(layers, 3, rig->skeleton.count, joint_matrices_of(matrices));
    ModelPose pose;
    model_pose_begin(&pose, &rig->skeleton, joint_matrices_of(matrices));
    pose.kernels = kernels;
    model_pose_turn(&pose, 0, rotation_about(vec3_of(0, 1, 0), 30));
    model_pose_finish(&pose);
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Rng rng = {seed, 0};
        Rig rig = random_rig(&rng);
        PackedClip *packed[2];
        for (int i = 0; i < 2; i++)
            packed[i] = packed_clip_create(add_random_clip(&rng, &rig), &rig.skeleton, NULL);
        mat4s baseline[MAX_JOINTS], fastest[MAX_JOINTS];
        run_every_kernel(&pose_kernels_baseline, &rig, packed, baseline);
        run_every_kernel(pose_kernels(), &rig, packed, fastest);
        assert_memory_equal(baseline, fastest, rig.skeleton.count * sizeof(mat4s));
        for (int i = 0; i < 2; i++) packed_clip_destroy(packed[i]);
        rig_free(&rig);
    }
}

static void a_moved_joint_carries_its_subtree_whichever_joints_were_read(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Rng rng = {seed, 0};
        Rig rig = random_rig(&rng);
        size_t count = rig.skeleton.count;
        mat4s found[MAX_JOINTS], expected[MAX_JOINTS];
        ModelPose pose;
        model_pose_begin_at_rest(&pose, &rig.skeleton, found);
        skeleton_matrices(&rig.skeleton, NULL, expected);
        for (int move = 0; move < 6; move++) {
            int32_t read = (int32_t)rng_below(&rng, count),
                    top = (int32_t)rng_below(&rng, count + 1) - 1;
            assert_matrices_near(model_pose_matrix(&pose, read), expected[read], 1e-4f);
            Transform change = random_transform(&rng);
            model_pose_move(&pose, top, change.rotation, glms_vec3_zero(), change.translation);
            for (int32_t i = 0; i < (int32_t)count; i++)
                if (skeleton_is_under(&rig.skeleton, i, top))
                    expected[i] = glms_mat4_mul(transform_matrix(&change), expected[i]);
        }
        model_pose_finish(&pose);
        for (size_t i = 0; i < count; i++) assert_matrices_near(found[i], expected[i], 1e-4f);
        rig_free(&rig);
    }
}

#define SPINE 3
#define LIMB 3

/* Adds a joint at a place in the model's frame, with axes that point anywhere. */
static void add_joint_at(Rng *rng, Rig *rig, int32_t parent, vec3s place) {
    Transform wanted = {rng_rotation(rng), place, glms_vec3_one()};
    mat4s to_parent = glms_mat4_inv(clip_joint_matrix(NULL, &rig->skeleton, parent, 0));
    add_joint(rig, parent,
              transform_from_matrix(glms_mat4_mul(to_parent, transform_matrix(&wanted))));
}

/* A spine with a pair of limbs on each joint, none of which has a name. */
static Rig symmetrical_rig(Rng *rng, int32_t *opposites) {
    Rig rig = {0};
    for (int32_t i = 0; i < SPINE; i++) {
        add_joint_at(rng, &rig, i - 1, vec3_of(0, 1, (float)i));
        opposites[i] = i;
    }
    for (int32_t i = 0; i < SPINE * LIMB; i++) {
        vec3s place = rng_in_box(rng, vec3_of(0.1f, 0, 0), vec3_of(1, 1, 1));
        for (int32_t side = 0; side < 2; side++) {
            int32_t joint = (int32_t)rig.skeleton.count;
            add_joint_at(rng, &rig, i % LIMB ? joint - 2 : i / LIMB, place);
            opposites[joint] = joint + 1 - 2 * side;
            place.x = -place.x;
        }
    }
    return rig;
}

static void a_mirrored_clip_puts_each_joint_at_the_image_of_its_opposite(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Rng rng = {seed, 0};
        int32_t opposites[MAX_JOINTS];
        Rig rig = symmetrical_rig(&rng, opposites);
        const Clip *clip = add_random_clip(&rng, &rig);
        Mirror *mirror = mirror_create(&rig);
        Clip mirrored;
        assert_true(mirror_clip(mirror, clip, &mirrored));
        float time = rng_between(&rng, 0, 1);
        for (int32_t i = 0; i < (int32_t)rig.skeleton.count; i++) {
            vec3s image =
                matrix_position(clip_joint_matrix(clip, &rig.skeleton, opposites[i], time));
            vec3s found = matrix_position(clip_joint_matrix(&mirrored, &rig.skeleton, i, time));
            image.x = -image.x;
            assert_near(glms_vec3_distance(found, image), 0, 2e-4);
        }
        clip_free(&mirrored);
        mirror_destroy(mirror);
        rig_free(&rig);
    }
}

static void a_rest_pose_with_one_arm_raised_is_mirrored_too(void **state) {
    (void)state;
    const char *const names[] = {"body", "LeftArm", "LeftHand", "RightArm", "RightHand"};
    const vec3s places[] = {{{0, 1, 0}}, {{-1, 1, 0}}, {{-1, 2, 0}}, {{1, 1, 0}}, {{2, 1, 0}}};
    Rng rng = {1, 0};
    Rig rig = {0};
    for (int32_t i = 0; i < 5; i++) {
        add_joint_at(&rng, &rig, i == 3 ? 0 : i - 1, places[i]);
        memory_free(rig.skeleton.items[i].name);
        rig.skeleton.items[i].name = memory_strdup(names[i]);
    }
    Mirror *mirror = mirror_create(&rig);
    Clip mirrored;
    assert_true(mirror_clip(mirror, &(Clip){.name = "rest"}, &mirrored));
    vec3s left = matrix_position(clip_joint_matrix(&mirrored, &rig.skeleton, 2, 0));
    vec3s right = matrix_position(clip_joint_matrix(&mirrored, &rig.skeleton, 4, 0));
    assert_near(glms_vec3_distance(left, vec3_of(-2, 1, 0)), 0, 1e-5);
    assert_near(glms_vec3_distance(right, vec3_of(1, 2, 0)), 0, 1e-5);
    clip_free(&mirrored);
    mirror_destroy(mirror);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_clip_gives_what_its_tracks_do),
        cmocka_unit_test(a_channel_has_only_the_keys_of_its_own_joints),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_moved_joint_carries_its_subtree_whichever_joints_were_read),
        cmocka_unit_test(a_mirrored_clip_puts_each_joint_at_the_image_of_its_opposite),
        cmocka_unit_test(a_rest_pose_with_one_arm_raised_is_mirrored_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
