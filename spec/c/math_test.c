#include "base/array.h"
#include "math/exact.h"
#include "math/rotation.h"
#include "math/smooth.h"
#include "math/yaw.h"
#include "test.h"

static void yaw_wraps_into_a_half_open_turn(void **state) {
    (void)state;
    assert_near(yaw_wrap(-180), 180, 0);
    assert_near(yaw_wrap(-540), 180, 0);
    assert_near(yaw_wrap(360000 + 181), -179, 0);
    assert_near(yaw_delta(179, -179), 2, 0);
    assert_near(yaw_delta(90, -90), 180, 0);
}

static void sines_agree_with_libm_and_are_exact_on_the_axes(void **state) {
    (void)state;
    for (int degrees = -1000; degrees <= 1000; degrees += 7) {
        assert_near(sincos_degrees(degrees).sin, sin(degrees * RADIANS_PER_DEGREE), 1e-14);
        assert_near(sincos_degrees(degrees).cos, cos(degrees * RADIANS_PER_DEGREE), 1e-14);
    }
    assert_near(sincos_degrees(90).cos, 0, 0);
    assert_near(sincos_degrees(-180).sin, 0, 0);
}

static void a_heading_survives_the_trip_through_any_frame(void **state) {
    (void)state;
    versors frame = rotation_about(glms_vec3_normalize(vec3_of(1, 2, 3)), 77);
    assert_near(yaw_axes(ROTATION_NONE, 90).forward.x, 1, 0);
    for (int yaw = -170; yaw < 180; yaw += 20) {
        assert_near(yaw_of_direction(frame, yaw_axes(frame, yaw).forward), yaw, 1e-4);
        vec3s looking = rotate(yaw_rotation(frame, yaw, 60), vec3_of(0, 0, -1));
        assert_near(yaw_of_direction(frame, looking), yaw, 1e-3);
    }
}

static void turning_upside_down_keeps_the_facing(void **state) {
    (void)state;
    Axes before = yaw_axes(ROTATION_NONE, 90);
    Axes flipped = yaw_axes(frame_with_up(ROTATION_NONE, &before, vec3_of(0, -1, 0)), 90);
    assert_near(flipped.up.y, -1, 1e-6);
    assert_near(flipped.forward.x, 1, 1e-6);
}

static void two_half_ticks_ease_as_far_as_one(void **state) {
    (void)state;
    double left = 1 - share_per_tick(0.15, 1.0 / 120);
    assert_near(left * left, 0.85, 1e-12);
}

static void an_angle_is_within_just_the_limits_above_it(void **state) {
    (void)state;
    for (int degrees = 0; degrees <= 180; degrees += 3) {
        SinCos way = sincos_degrees(degrees);
        vec3s leaning = vec3_of(2 * (float)way.sin, 2 * (float)way.cos, 0);
        for (int limit = 0; limit <= 180; limit++)
            assert_int_equal(within_degrees(vec3_of(0, 1, 0), leaning, limit + 0.01),
                             degrees <= limit);
    }
}

static void a_recalled_share_follows_its_time_and_tick(void **state) {
    (void)state;
    SmoothingMemo memo = {0};
    const double asked[][2] = {{0, 0}, {0.2, 0.1}, {0.2, 0.1}, {0.3, 0.1}, {0.3, 0.05}, {0.3, 0}};
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        assert_near(smoothing_recall(&memo, asked[i][0], asked[i][1]),
                    smoothing_share(asked[i][0], asked[i][1]), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaw_wraps_into_a_half_open_turn),
        cmocka_unit_test(sines_agree_with_libm_and_are_exact_on_the_axes),
        cmocka_unit_test(a_heading_survives_the_trip_through_any_frame),
        cmocka_unit_test(turning_upside_down_keeps_the_facing),
        cmocka_unit_test(two_half_ticks_ease_as_far_as_one),
        cmocka_unit_test(an_angle_is_within_just_the_limits_above_it),
        cmocka_unit_test(a_recalled_share_follows_its_time_and_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
