/* Splines, alone and as values. */
#include "fixture.h"

#include <math.h>

static const GaitVec3 CORNER[] = {{0, 0, 0}, {3, 0, 0}, {3, 0, -4}};

static void a_spline_is_measured_sampled_and_searched(void **state) {
    (void)state;
    GaitSpline *spline;
    GaitVec3 point, tangent;
    double distance;
    GaitSplineDef def = {CORNER, 3, .closed = true, .straight = true};
    assert_int_equal(gait_spline_create(&def, &spline), GAIT_OK);
    assert_near(gait_spline_length(spline), 12, 1e-12);
    assert_int_equal(gait_spline_at(spline, 17, &point, &tangent), GAIT_OK);
    assert_vec_near(point, 3, 0, -2, 1e-12);
    assert_vec_near(tangent, 0, 0, -1, 1e-12);
    assert_int_equal(gait_spline_nearest(spline, VEC(5, 1, -1), &distance), GAIT_OK);
    assert_near(distance, 4, 1e-12);
    assert_int_equal(gait_spline_at(spline, NAN, &point, NULL), GAIT_BAD_VALUE);
    assert_int_equal(gait_spline_nearest(spline, VEC(NAN, 0, 0), &distance), GAIT_BAD_VALUE);
    gait_spline_destroy(spline);
}

static void bad_points_are_refused(void **state) {
    FIXTURE;
    GaitSpline *spline;
    const GaitSplineDef wrong[] = {
        {CORNER, .count = 1}, {.count = 2}, {(GaitVec3[]){{0}, {.x = INFINITY}}, .count = 2}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_int_equal(gait_spline_create(&wrong[i], &spline), GAIT_BAD_VALUE);
        FAILS(gait_body_set(world, f->floor, "surface", gait_spline(wrong[i])), GAIT_BAD_VALUE,
              "a bad spline");
    }
    GaitSplineDef huge = {CORNER, .count = GAIT_MAX_SPLINE_POINTS + 1};
    assert_int_equal(gait_spline_create(&huge, &spline), GAIT_TOO_LARGE);
    assert_null(spline);
}

static void a_spline_passes_to_a_script_and_back(void **state) {
    FIXTURE;
    OK(gait_character_set_movement(world, hero, gait_string("pseudo3d")));
    OK(gait_script_set(world, hero, "movement", "path",
                       gait_spline((GaitSplineDef){CORNER, 3, .straight = true})));
    OK(gait_character_set_action(world, hero, "horizontal", 1));
    step(world, 180);
    assert_near(state_of(world, hero).position.x, 3, 0.01);
    GaitValue path = param_of(world, hero, "movement", "path");
    assert_true(path.type == GAIT_TYPE_SPLINE && path.spline.straight && path.spline.count == 3);
    assert_memory_equal(path.spline.points, CORNER, sizeof CORNER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spline_is_measured_sampled_and_searched),
        WORLD_TEST(bad_points_are_refused),
        WORLD_TEST(a_spline_passes_to_a_script_and_back),
    };
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, &hero, NULL);
}
