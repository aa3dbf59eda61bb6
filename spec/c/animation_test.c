#include "test.h"

#include "animation/animator/blend.h"
#include "animation/ik/two_bone_ik.h"
#include "animation/rig/clip.h"
#include "math/exact.h"
#include "math/rotation.h"

static Transform sampled(TrackPath path, Interpolation interpolation, const float *values,
                         float time) {
    float times[] = {1, 3};
    Track track = {0, path, interpolation, 2, times, (float *)values};
    Transform transform = transform_identity();
    track_sample(&track, time, &transform);
    return transform;
}

static void step_keys_hold_and_linear_keys_glide(void **state) {
    (void)state;
    const float values[] = {2, 0, 0, 6, 0, 0};
    const float expected[][3] = {{0, 2, 2}, {1, 2, 2}, {2.5f, 2, 5}, {3, 6, 6}, {9, 6, 6}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        float time = expected[i][0];
        assert_near(sampled(TRACK_TRANSLATION, INTERPOLATE_STEP, values, time).translation.x,
                    expected[i][1], 0);
        assert_near(sampled(TRACK_SCALE, INTERPOLATE_LINEAR, values, time).scale.x, expected[i][2],
                    1e-6);
    }
}

static void cubic_keys_follow_their_tangents_in_units_a_second(void **state) {
    (void)state;
    /* Keys from t³, whose slope is 3t². The outer tangents must go unused. */
    const float values[] = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0};
    for (int i = 0; i <= 16; i++) {
        float time = (float)i / 4, held = glm_clamp(time, 1, 3);
        assert_near(sampled(TRACK_TRANSLATION, INTERPOLATE_CUBIC, values, time).translation.x,
                    held * held * held, 1e-5);
    }
}

static void rotations_turn_steadily_the_short_way(void **state) {
    (void)state;
    versors end = rotation_about(vec3_of(0, 1, 0), 160);
    const float values[] = {0, 0, 0, 1, -end.x, -end.y, -end.z, -end.w};
    for (int i = 0; i <= 8; i++) {
        versors turn =
            sampled(TRACK_ROTATION, INTERPOLATE_LINEAR, values, 1 + (float)i / 4).rotation;
        vec3s facing = rotate(turn, vec3_of(0, 0, 1));
        assert_near(atan2_degrees(facing.x, facing.z), 20 * i, 1e-3);
    }
}

static vec2s blended(const BlendSpace *space, vec2s at, float *weights) {
    BlendWeights found = blend_space_weights(space, at);
    vec2s sum = glms_vec2_zero();
    for (int i = 0; i < 3; i++) {
        assert_true(found.weights[i] >= 0);
        weights[found.points[i]] += found.weights[i];
        sum = glms_vec2_muladds(space->points.items[found.points[i]], found.weights[i], sum);
    }
    assert_near(found.weights[0] + found.weights[1] + found.weights[2], 1, 1e-6);
    return sum;
}

static vec2s polar(float radius, double degrees) {
    SinCos angle = sincos_degrees(degrees);
    return (vec2s){{radius * (float)angle.sin, radius * (float)angle.cos}};
}

static void rings_of_clips_blend_exactly_and_without_jumps(void **state) {
    (void)state;
    BlendSpace space = {0};
    assert_true(array_push(&space.points, glms_vec2_zero()));
    for (int i = 0; i < 16; i++)
        assert_true(array_push(&space.points, polar(i < 8 ? 2 : 4, 45 * i)));
    assert_true(blend_space_triangulate(&space));

    float before[17] = {1};
    for (int step = 0; step < 20000; step++) {
        float radius = (float)step * 3e-4f, weights[17] = {0};
        vec2s at = polar(radius, step * 0.2), sum = blended(&space, at, weights);
        if (radius < 3.69f) assert_near(glms_vec2_distance(sum, at), 0, 1e-4);
        if (radius > 4) assert_true(glms_vec2_norm(sum) > 3.69f);
        for (int i = 0; i < 17; i++) {
            assert_near(weights[i], before[i], 0.02);
            before[i] = weights[i];
        }
    }
    blend_space_free(&space);
}

static void points_in_a_line_blend_between_neighbours(void **state) {
    (void)state;
    BlendSpace space = {0};
    const float places[] = {4, 0, 1};
    for (int i = 0; i < 3; i++) assert_true(array_push(&space.points, (vec2s){{places[i], 0}}));
    assert_true(blend_space_triangulate(&space));
    const float expected[][4] = {
        {-5, 0, 1, 0}, {0.25f, 0, 0.75f, 0.25f}, {2.5f, 0.5f, 0, 0.5f}, {1e9f, 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        float weights[3] = {0};
        blended(&space, (vec2s){{expected[i][0], 0}}, weights);
        for (int k = 0; k < 3; k++) assert_near(weights[k], expected[i][k + 1], 1e-6);
    }
    blend_space_free(&space);
}

static void a_leg_reaches_its_target_and_keeps_its_lengths(void **state) {
    (void)state;
    const vec3s offsets[] = {{{0, 1, 0}}, {{0, -0.5f, 0}}, {{0, -0.4f, 0}}, {{0, 0, -0.1f}}};
    Joint chain[4];
    for (int i = 0; i < 4; i++) {
        chain[i] = (Joint){.rest = transform_identity(), .parent = i - 1};
        chain[i].rest.translation = offsets[i];
    }
    Skeleton skeleton = {chain, 4, 4};
    for (int i = 0; i < 400; i++) {
        /* For the second half, the foot is no child of its leg. */
        if (i == 200) {
            chain[2].parent = NO_JOINT;
            chain[2].rest.translation = vec3_of(0, 0.1f, 0);
        }
        vec2s around = polar(0.002f * (float)(i % 200), 37 * i);
        vec3s target = vec3_of(around.x, 0.65f - 0.1f * (float)(i % 10), around.y), at[4];
        mat4s joints[4];
        ModelPose pose;
        model_pose_begin_at_rest(&pose, &skeleton, joints);
        two_bone_solve(
            &pose, (TwoBone){0, 1, 2},
            &(TwoBoneGoal){float4_of(target), vec3a_of(0, 0, -1), QUATA_NONE, QUATA_NONE});
        for (int k = 0; k < 4; k++) at[k] = model_pose_position(&pose, k);
        assert_near(glms_vec3_distance(at[0], at[1]), 0.5, 1e-5);
        assert_near(glms_vec3_distance(at[1], at[2]), 0.4, 1e-5);
        assert_near(glms_vec3_distance(at[2], target),
                    fmax(glms_vec3_distance(at[0], target) - 0.9, 0), 1e-4);
        assert_near(at[3].z - at[2].z, -0.1, 1e-5);
        assert_true(at[1].z <= glm_lerp(at[0].z, at[2].z, 0.5f / 0.9f) + 1e-3f);
    }
}

int main(void) {
    const struct CMUnitTest conditions[] = {
        cmocka_unit_test(step_keys_hold_and_linear_keys_glide),
        cmocka_unit_test(cubic_keys_follow_their_tangents_in_units_a_second),
        cmocka_unit_test(rotations_turn_steadily_the_short_way),
        cmocka_unit_test(rings_of_clips_blend_exactly_and_without_jumps),
        cmocka_unit_test(points_in_a_line_blend_between_neighbours),
        cmocka_unit_test(a_leg_reaches_its_target_and_keeps_its_lengths),
    };
    return cmocka_run_group_tests(conditions, NULL, NULL);
}
