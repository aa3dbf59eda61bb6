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

/* In units of the last place. The C library's long doubles are the reference. */
static void assert_within_ulps(double found, long double right, double ulps) {
    double rounded = (double)right;
    if (isnan(rounded)) {
        assert_true(isnan(found));
    } else if (isinf(rounded) || right == 0) {
        assert_memory_equal(&found, &rounded, sizeof found);
    } else {
        double ulp = nextafter(fabs(rounded), INFINITY) - fabs(rounded);
        assert_near((double)((found - right) / ulp), 0, ulps);
    }
}

static void assert_functions_right(double x, double y) {
    if (fabs(x) < 1e13 || !isfinite(x)) {
        assert_within_ulps(exact_sin(x), sinl(x), 1);
        assert_within_ulps(exact_cos(x), cosl(x), 1);
        assert_within_ulps(exact_tan(x), tanl(x), 3);
    }
    assert_within_ulps(exact_asin(x), asinl(x), 3);
    assert_within_ulps(exact_acos(x), acosl(x), 3);
    assert_within_ulps(exact_atan2(y, x), atan2l(y, x), 3);
    assert_within_ulps(exact_exp(x), expl(x), 1);
    assert_within_ulps(exact_log(x), logl(x), 1);
    assert_within_ulps(exact_pow(x, y), powl(x, y), 1);
}

static void exact_functions_are_right_to_the_last_places(void **state) {
    (void)state;
    const double special[] = {0,   1,      2,    3,     0.5,    PI / 2,   PI, 709.7,
                              745, 5e-324, 1e12, 1e300, 1e-300, INFINITY, NAN};
    for (size_t i = 0; i < 2 * COUNT_OF(special); i++)
        for (size_t j = 0; j < 2 * COUNT_OF(special); j++)
            assert_functions_right(i % 2 ? -special[i / 2] : special[i / 2],
                                   j % 2 ? -special[j / 2] : special[j / 2]);
    for (int i = 0; i < 100000; i++)
        assert_functions_right(ldexp(sin(i), i % 3 ? i % 5 : i % 71 - 30),
                               ldexp(cos(7 * i), i % 9));
}

static void whole_powers_are_exact(void **state) {
    (void)state;
    for (int base = 2; base <= 1000; base++)
        for (int64_t exponent = 1, power = base; power < INT64_C(1) << 53; power *= base) {
            assert_near(exact_pow(base, (double)exponent++), (double)power, 0);
            assert_near(exact_pow(base * base, 0.5), base, 0);
        }
    assert_near(exact_pow(10, -2), 0.01, 0);
    assert_near(exact_pow(2, -1074), 5e-324, 0);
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
    double left = 1 - factor_per_tick(0.15, 1.0 / 120);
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
        assert_near(smoothing_factor_cached(&memo, asked[i][0], asked[i][1]),
                    smoothing_factor(asked[i][0], asked[i][1]), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yaw_wraps_into_a_half_open_turn),
        cmocka_unit_test(sines_agree_with_libm_and_are_exact_on_the_axes),
        cmocka_unit_test(exact_functions_are_right_to_the_last_places),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(a_heading_survives_the_trip_through_any_frame),
        cmocka_unit_test(turning_upside_down_keeps_the_facing),
        cmocka_unit_test(two_half_ticks_ease_as_far_as_one),
        cmocka_unit_test(an_angle_is_within_just_the_limits_above_it),
        cmocka_unit_test(a_recalled_share_follows_its_time_and_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
