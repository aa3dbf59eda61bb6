#include "proof/random_space.h"
#include "test.h"

#include <string.h>

#define SEEDS 24
#define TRIALS 150
#define CLOSE 1e-4

static const vec3s down = {{0, -1, 0}};
static const Capsule upright = {{{0, 0.35f, 0}}, {{0, 1.45f, 0}}, 0.35f};

static void for_each_trial(void (*trial)(RandomSpace *)) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        RandomSpace fixture = random_space_create(seed);
        for (int i = 0; i < TRIALS; i++) trial(&fixture);
        random_space_destroy(&fixture);
    }
}

static vec3s some_direction(RandomSpace *fixture) {
    return rng_chance(&fixture->rng, 0.2f) ? down : rng_direction(&fixture->rng);
}

static void ray_trial(RandomSpace *fixture) {
    Point origin = random_space_point(fixture);
    vec3s direction = some_direction(fixture);
    Segment ray = {origin, plus(origin, times(point_from_vec3(direction), 8))};
    double share = INFINITY;
    for (const Surface *s = fixture->surfaces; s < fixture->surfaces + RANDOM_SPACE_BODIES; s++)
        share = fmin(share, surface_crossing(s, oracle_localize(&s->body->pose, ray)));
    Hit hit;
    assert_int_equal(space_cast_ray(fixture->space, origin, direction, 8, EVERYTHING, &hit),
                     share <= 1);
    if (share > 1) return;
    double facing = -glms_vec3_dot(hit.normal, direction);
    assert_true(facing > 0);
    assert_near(glms_vec3_norm(hit.normal), 1, 1e-5);
    assert_near(hit.distance, share * 8, CLOSE / facing);
}

static void rays_agree_with_brute_force(void **state) {
    (void)state;
    for_each_trial(ray_trial);
}

static void sweep_trial(RandomSpace *fixture) {
    Point origin = random_space_point(fixture);
    Capsule capsule = random_space_capsule(fixture);
    vec3s direction = some_direction(fixture);
    if (random_space_separation(fixture, 0, origin, capsule, 1) < CLOSE) return;
    Hit hit = {.distance = 6};
    bool found =
        space_cast_capsule(fixture->space, origin, capsule, direction, 6, EVERYTHING, &hit);
    for (double moved = 0; moved < hit.distance;) {
        double gap = random_space_separation(
            fixture, 0, plus(origin, times(point_from_vec3(direction), moved)), capsule, 0.5);
        assert_true(gap > -CLOSE);
        moved += fmax(gap, 0.02);
    }
    if (!found) return;
    Point end = plus(origin, times(point_from_vec3(direction), hit.distance));
    assert_near(random_space_separation(fixture, hit.body, end, capsule, 1), 0, CLOSE);
    assert_near(random_space_separation(fixture, hit.body, hit.point, (Capsule){0}, 1), 0, CLOSE);
    Point center = point_add(hit.point, glms_vec3_scale(hit.normal, capsule.radius));
    Segment axis = {point_add(end, capsule.a), point_add(end, capsule.b)};
    assert_near(segment_distance(axis, (Segment){center, center}), 0, 3 * CLOSE);
}

static void sweeps_stop_at_the_first_touch(void **state) {
    (void)state;
    for_each_trial(sweep_trial);
}

static void overlap_trial(RandomSpace *fixture) {
    Point origin = random_space_point(fixture);
    Capsule capsule = random_space_capsule(fixture);
    Hit hits[RANDOM_SPACE_BODIES], first;
    size_t count = space_overlap_capsule(fixture->space, origin, capsule, EVERYTHING, hits,
                                         RANDOM_SPACE_BODIES);
    size_t next = 0;
    for (BodyId id = 1; id <= RANDOM_SPACE_BODIES; id++) {
        double gap = random_space_separation(fixture, id, origin, capsule, 1);
        if (next == count || hits[next].body != id)
            assert_true(gap > -CLOSE);
        else if (gap > CLOSE - capsule.radius)
            assert_near(hits[next++].distance, gap, CLOSE);
        else
            assert_true(hits[next++].distance < 2 * CLOSE - capsule.radius);
    }
    assert_int_equal(next, count);
    assert_int_equal(space_overlap_capsule(fixture->space, origin, capsule, EVERYTHING, &first, 1),
                     count);
    if (count) assert_int_equal(first.body, hits[0].body);
}

static void overlaps_list_each_body_with_its_depth(void **state) {
    (void)state;
    for_each_trial(overlap_trial);
}

static void ask_everything(RandomSpace *fixture, Hit hits[3]) {
    Point origin = random_space_point(fixture);
    Capsule capsule = random_space_capsule(fixture);
    vec3s direction = some_direction(fixture);
    memset(hits, 0, 3 * sizeof *hits);
    space_cast_ray(fixture->space, origin, direction, INFINITY, EVERYTHING, &hits[0]);
    space_cast_capsule(fixture->space, origin, capsule, direction, INFINITY, EVERYTHING, &hits[1]);
    space_overlap_capsule(fixture->space, origin, capsule, EVERYTHING, &hits[2], 1);
}

static void results_depend_on_neither_instruction_set_nor_history(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        RandomSpace plain = random_space_create(seed), other = random_space_create(seed);
        space_use_baseline(other.space);
        for (BodyId id = RANDOM_SPACE_BODIES; id > 0; id--) {
            Body body = *space_find(other.space, id);
            body.moving = !body.moving;
            assert_int_equal(space_update(other.space, &body), GAIT_OK);
        }
        for (int i = 0; i < TRIALS; i++) {
            Hit expected[3], actual[3];
            ask_everything(&plain, expected);
            ask_everything(&other, actual);
            for (int k = 0; k < 3; k++)
                assert_memory_equal(&expected[k], &actual[k], offsetof(Hit, character));
        }
        random_space_destroy(&plain);
        random_space_destroy(&other);
    }
}

static Space *space_with(Body body) {
    Space *space = space_create();
    body.id = 1;
    assert_int_equal(space_add(space, &body), GAIT_OK);
    mesh_release(body.mesh);
    return space;
}

enum { SIDE = 20 };

/* Squares of a metre, with their corners moved by up to `unevenness`. */
static Space *tiled_floor(Rng *rng, float first_x, vec3s unevenness, vec3s grid[][SIDE + 1]) {
    vec3s corners[6 * SIDE * SIDE], *at = corners;
    for (int x = 0; x <= SIDE; x++)
        for (int z = 0; z <= SIDE; z++)
            grid[x][z] = glms_vec3_add(vec3_of(first_x + x, 0, z),
                                       rng_in_box(rng, glms_vec3_negate(unevenness), unevenness));
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int k = 0; k < 6; k++)
            *at++ = grid[i / SIDE + (0x16 >> k & 1)][i % SIDE + (0x34 >> k & 1)];
    Body body = body_default();
    body.shape = BODY_MESH;
    body.mesh = mesh_of_corners(corners, 2 * SIDE * SIDE);
    return space_with(body);
}

/* On a corner or an edge, away from the rim. */
static Point some_seam(Rng *rng, vec3s grid[][SIDE + 1]) {
    uint32_t x = 1 + rng_below(rng, SIDE - 2), z = 1 + rng_below(rng, SIDE - 2);
    double along = rng_chance(rng, 0.5f) ? rng_between(rng, 0, 1) : 0;
    return point_lerp(point_from_vec3(grid[x][z]),
                      point_from_vec3(grid[x + 1][z + rng_below(rng, 2)]), along);
}

static void a_sweep_lands_on_a_seam_as_on_a_face(void **state) {
    (void)state;
    Rng rng = {2, 0};
    vec3s grid[SIDE + 1][SIDE + 1];
    Space *space = tiled_floor(&rng, 0, vec3_of(0.1f, 0, 0.1f), grid);
    for (int i = 0; i < 20000; i++) {
        Capsule capsule = upright;
        capsule.a.y = capsule.radius = i % 2 ? 0.35f : 1e-3f;
        vec3s direction = rng_direction(&rng);
        direction.y = -powf(10, rng_between(&rng, -2, 1));
        direction = glms_vec3_normalize(direction);
        Point origin = minus(some_seam(&rng, grid), times(point_from_vec3(direction), 3));
        Hit hit;
        assert_true(space_cast_capsule(space, origin, capsule, direction, 4, EVERYTHING, &hit));
        assert_near((hit.distance - 3) * direction.y, 0, 2e-5);
        assert_near(hit.face_normal.y, 1, 1e-6);
    }
    space_destroy(space);
}

static void no_ray_slips_between_triangles(void **state) {
    (void)state;
    Rng rng = {1, 0};
    vec3s grid[SIDE + 1][SIDE + 1];
    Space *space = tiled_floor(&rng, 5000, glms_vec3_fill(0.1f), grid);
    for (int i = 0; i < 100000; i++) {
        Point target = some_seam(&rng, grid);
        vec3s direction =
            i % 5 ? glms_vec3_normalize(glms_vec3_add(down, rng_in_cube(&rng, 0.4f))) : down;
        Hit hit;
        assert_true(space_cast_ray(space, minus(target, times(point_from_vec3(direction), 3)),
                                   direction, 4, EVERYTHING, &hit));
    }
    space_destroy(space);
}

static void a_shape_that_starts_overlapping_may_move_away(void **state) {
    (void)state;
    Space *space = space_with(body_default());
    Hit hit;
    Point sunk = {0.1, 0.4, 0};
    assert_true(space_cast_capsule(space, sunk, upright, down, 1, EVERYTHING, &hit));
    assert_near(hit.distance, 0, 0);
    assert_false(space_cast_capsule(space, sunk, upright, vec3_of(0, 1, 0), 1, EVERYTHING, &hit));
    assert_false(space_cast_ray(space, (Point){0, 0.5, 0}, vec3_of(0, 1, 0), 1, EVERYTHING, &hit));
    assert_true(space_cast_ray(space, (Point){0, 0.5, 0}, down, 1, EVERYTHING, &hit));
    space_destroy(space);
}

static void filters_choose_by_layer_kind_and_id(void **state) {
    (void)state;
    Body body = body_default();
    body.layer = 4;
    body.trigger = true;
    Space *space = space_with(body);
    const Filter filters[] = {{.layers = 4, .triggers = true},
                              {.layers = 3, .solids = true, .triggers = true},
                              {.layers = 4, .solids = true},
                              {.layers = 4, .solids = true, .triggers = true, .ignored = 1},
                              {.layers = 4, .solids = true, .triggers = true, .also_ignored = 1}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        Hit hit;
        assert_int_equal(space_cast_ray(space, (Point){0, 2, 0}, down, 5, filters[i], &hit),
                         i == 0);
        assert_int_equal(space_overlap_capsule(space, (Point){0}, upright, filters[i], &hit, 1),
                         i == 0);
    }
    space_destroy(space);
}

static void neither_a_fast_shape_nor_a_fast_trigger_skips_the_other(void **state) {
    (void)state;
    Body body = body_default();
    body.half_size = vec3_of(0.005f, 2, 2);
    body.trigger = body.moving = true;
    body.velocity = vec3_of(600, 0, 0);
    Space *space = space_with(body);
    TriggerTouch touch;
    assert_true(space_has_triggers(space));
    assert_int_equal(
        space_touch_triggers(space, (Point){-9, 0, 0}, (Point){9, 0, 0}, upright, &touch, 1), 1);
    assert_false(touch.inside);
    assert_int_equal(space_touch_triggers(space, (Point){-9, 0, 0}, (Point){0}, upright, &touch, 1),
                     1);
    assert_true(touch.inside);
    Point ahead = {5, 0, 0};
    assert_int_equal(space_touch_triggers(space, ahead, ahead, upright, &touch, 1), 0);
    space_advance(space, 1.0 / 60);
    assert_int_equal(space_touch_triggers(space, ahead, ahead, upright, &touch, 1), 1);
    assert_int_equal(space_touch_triggers(space, ahead, (Point){15, 0, 0}, upright, &touch, 1), 0);
    space_settle(space);
    assert_int_equal(space_touch_triggers(space, ahead, ahead, upright, &touch, 1), 0);
    space_destroy(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(sweeps_stop_at_the_first_touch),
        cmocka_unit_test(overlaps_list_each_body_with_its_depth),
        cmocka_unit_test(results_depend_on_neither_instruction_set_nor_history),
        cmocka_unit_test(a_sweep_lands_on_a_seam_as_on_a_face),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(a_shape_that_starts_overlapping_may_move_away),
        cmocka_unit_test(filters_choose_by_layer_kind_and_id),
        cmocka_unit_test(neither_a_fast_shape_nor_a_fast_trigger_skips_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
