#include "test.h"

#include "base/array.h"
#include "motor/move/solver.h"
#include "proof/rng.h"

#define PLANES 6

/* Planes that all admit the origin. The first is a floor through it. */
static Contacts random_planes(Rng *rng, Contact planes[PLANES]) {
    for (int i = 0; i < PLANES; i++) {
        vec3s normal = rng_in_cube(rng, 1);
        if (i == 0) normal.y = 2;
        planes[i] = (Contact){.normal = glms_vec3_normalize(normal),
                              .separation = i == 0 ? 0 : rng_between(rng, 0, 0.05f),
                              .floor = i == 0};
    }
    return (Contacts){planes, PLANES, PLANES};
}

static void a_free_solution_is_free_and_no_free_place_is_nearer(void **state) {
    (void)state;
    Rng rng = {1, 0};
    for (int trial = 0; trial < 2000; trial++) {
        Contact planes[PLANES];
        Contacts contacts = random_planes(&rng, planes);
        vec3s target = rng_in_cube(&rng, 0.15f), at = target;
        assert_true(solve_free(&contacts, &at));
        assert_null(deepest_plane(&contacts, at));
        for (int i = 0; i < 50; i++) {
            vec3s rival = glms_vec3_add(at, rng_in_cube(&rng, 0.02f));
            if (deepest_plane(&contacts, rival)) continue;
            assert_true(glms_vec3_distance(rival, target) > glms_vec3_distance(at, target) - 1e-4f);
        }
    }
}

static void a_level_solution_stays_on_the_floor_and_never_lengthens_the_move(void **state) {
    (void)state;
    Rng rng = {2, 0};
    for (int trial = 0; trial < 2000; trial++) {
        Contact planes[PLANES];
        Contacts contacts = random_planes(&rng, planes);
        vec3s target = rng_in_cube(&rng, 0.15f), at = target;
        assert_ptr_equal(solve_on_floor(&contacts, NULL, &at), planes);
        assert_null(deepest_plane(&contacts, at));
        assert_near(separation_at(planes, at), 0, 1e-6);
        assert_true(hypotf(at.x, at.z) <= hypotf(target.x, target.z) + 1e-4f);
    }
}

/* Each floor meets a leaning wall along another line, and the highest floor's may be far off. */
static void
among_several_floors_a_solution_is_no_further_from_the_target_than_the_start(void **state) {
    (void)state;
    Rng rng = {3, 0};
    for (int trial = 0; trial < 5000; trial++) {
        Contact planes[PLANES];
        Contacts contacts = random_planes(&rng, planes);
        for (int i = 1; i < PLANES; i++) {
            planes[i].normal.y = fabsf(planes[i].normal.y);
            planes[i].floor = planes[i].normal.y > 0.64f;
        }
        vec3s target = rng_in_cube(&rng, 0.15f), at = target;
        assert_non_null(solve_on_floor(&contacts, NULL, &at));
        assert_null(deepest_plane(&contacts, at));
        assert_true(hypotf(at.x - target.x, at.z - target.z) <= hypotf(target.x, target.z) + 1e-4f);
    }
}

static void opposed_planes_with_no_room_between_them_have_no_solution(void **state) {
    (void)state;
    Contact planes[] = {{.normal = {{0, 1, 0}}, .floor = true},
                        {.normal = {{1, 0, 0}}, .separation = -0.01f},
                        {.normal = {{-1, 0, 0}}, .separation = 0.009f}};
    Contacts contacts = {planes, COUNT_OF(planes), COUNT_OF(planes)};
    vec3s at = vec3_of(0, 0, 1);
    assert_false(solve_free(&contacts, &at));
    assert_null(solve_on_floor(&contacts, NULL, &at));
    assert_true(glms_vec3_eqv(at, vec3_of(0, 0, 1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_solution_is_free_and_no_free_place_is_nearer),
        cmocka_unit_test(a_level_solution_stays_on_the_floor_and_never_lengthens_the_move),
        cmocka_unit_test(
            among_several_floors_a_solution_is_no_further_from_the_target_than_the_start),
        cmocka_unit_test(opposed_planes_with_no_room_between_them_have_no_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
