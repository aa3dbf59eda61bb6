#include "math/rotation.h"
#include "proof/random_space.h"
#include "test.h"

#include <string.h>

#define SEEDS 24
#define TRIALS 40
#define CLOSE 1e-4
#define SHAPES (BODY_HEIGHTFIELD + 1)

static const vec3s up = {{0, 1, 0}}, down = {{0, -1, 0}};

typedef struct Box {
    Pose pose;
    vec3s half;
} Box;

static Box box_moved(Box box, vec3s direction, double distance) {
    box.pose.position = point_along(box.pose.position, direction, distance);
    return box;
}

/* One face of a box, as the segments that run across it, in a body's coordinates. */
typedef struct Face {
    const Surface *surface;
    Segment first, last;
} Face;

static Face face_of(const Box *box, int index, const Surface *surface) {
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        vec3s at = box->half;
        at.raw[index % 3] *= index < 3 ? 1 : -1;
        at.raw[(index + 1) % 3] *= i & 1 ? 1 : -1;
        at.raw[(index + 2) % 3] *= i & 2 ? 1 : -1;
        corners[i] =
            oracle_to_local(&surface->body->pose, oracle_to_world(&box->pose, point_from_vec3(at)));
    }
    return (Face){surface, {corners[0], corners[1]}, {corners[2], corners[3]}};
}

static double distance_across(double share, const void *context) {
    const Face *face = context;
    Segment across = {point_lerp(face->first.a, face->last.a, share),
                      point_lerp(face->first.b, face->last.b, share)};
    return surface_distance(face->surface, across, INFINITY);
}

/* From a segment in the world to the filled box. */
static double distance_to_box(const Box *box, Segment segment, double limit) {
    Body body = {.half_size = box->half};
    Surface surface = surface_of(&body);
    limit = surface_distance(&surface, oracle_localize(&box->pose, segment), limit);
    surface_free(&surface);
    return limit;
}

/* Triangles are nearest to a box at an edge of one or the other. A round shape is convex. */
static double box_distance(const Box *box, const Surface *surface, double limit) {
    const Pose *pose = &surface->body->pose;
    Point center = oracle_to_local(pose, box->pose.position);
    double range = glms_vec3_norm(box->half) + limit;
    if (surface_distance(surface, (Segment){center, center}, range) >= range) return limit;
    for (int i = 0; i < 6; i++) {
        Face face = face_of(box, i, surface);
        limit =
            surface->triangles.count
                ? surface_distance(surface, face.first, surface_distance(surface, face.last, limit))
                : fmin(limit, convex_minimum(distance_across, &face));
    }
    if (!surface->triangles.count)
        return distance_to_box(box, (Segment){pose->position, pose->position}, limit);
    for (size_t i = 0; i < 3 * surface->triangles.count; i++) {
        const Triangle *triangle = &surface->triangles.items[i / 3];
        if (triangle_box_distance(triangle, (Segment){center, center}) > range) continue;
        Segment edge = {oracle_to_world(pose, triangle->corners[i % 3]),
                        oracle_to_world(pose, triangle->corners[(i + 1) % 3])};
        limit = distance_to_box(box, edge, limit);
    }
    return limit;
}

static double clearance(const RandomSpace *fixture, Box box, double limit) {
    for (int i = 0; i < RANDOM_SPACE_BODIES && limit > 0; i++)
        limit = box_distance(&box, &fixture->surfaces[i], limit);
    return limit;
}

static Box random_box(RandomSpace *fixture) {
    Rng *rng = &fixture->rng;
    Box box = {{random_space_point(fixture), ROTATION_NONE}, {{0, 0, 0}}};
    box.half = rng_in_box(rng, glms_vec3_fill(0.01f), glms_vec3_fill(0.6f));
    if (rng_chance(rng, 0.6f)) box.pose.rotation = rng_rotation(rng);
    return box;
}

static vec3s random_direction(Rng *rng) {
    return rng_chance(rng, 0.3f) ? down : rng_direction(rng);
}

static void check_touch(const RandomSpace *fixture, Box box, vec3s direction, const Hit *hit) {
    assert_near(box_distance(&box, &fixture->surfaces[hit->body - 1], 1), 0, CLOSE);
    assert_near(random_space_separation(fixture, hit->body, hit->point, (Capsule){0}, 1), 0, CLOSE);
    assert_near(distance_to_box(&box, (Segment){hit->point, hit->point}, 1), 0, 2 * CLOSE);
    assert_near(glms_vec3_norm(hit->normal), 1, 1e-5);
    assert_true(glms_vec3_dot(hit->normal, direction) < 0);
    /* The box lies wholly in front of the plane of the touch. */
    double extent =
        glms_vec3_dot(glms_vec3_abs(unrotate(box.pose.rotation, hit->normal)), box.half);
    assert_near(inner(minus(box.pose.position, hit->point), point_from_vec3(hit->normal)), extent,
                3 * CLOSE);
}

static void a_box_stops_at_the_first_touch_of_every_shape(void **state) {
    (void)state;
    int hits[SHAPES] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        RandomSpace fixture = random_space_create(seed);
        for (int i = 0; i < TRIALS; i++) {
            Box box = random_box(&fixture), smaller = box;
            vec3s direction = random_direction(&fixture.rng);
            if (clearance(&fixture, box, 1) < CLOSE) continue;
            Hit hit = {.distance = 6};
            bool found =
                space_cast_box(fixture.space, &box.pose, box.half, direction, 6, EVERYTHING, &hit);
            smaller.half = glms_vec3_subs(box.half, CLOSE);
            for (double moved = 0; moved < hit.distance;) {
                double free = clearance(&fixture, box_moved(smaller, direction, moved), 0.5);
                assert_true(free > 0);
                moved += fmax(free, 0.05);
            }
            if (!found) continue;
            assert_true(clearance(&fixture, box_moved(smaller, direction, hit.distance), 0.5) > 0);
            check_touch(&fixture, box_moved(box, direction, hit.distance), direction, &hit);
            hits[space_find(fixture.space, hit.body)->shape]++;
        }
        random_space_destroy(&fixture);
    }
    for (int shape = 0; shape < SHAPES; shape++) assert_true(hits[shape] >= 5);
}

static void a_box_that_has_landed_or_sunk_may_back_out(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        RandomSpace fixture = random_space_create(seed);
        for (int i = 0; i < 5 * TRIALS; i++) {
            Box box = random_box(&fixture);
            vec3s direction = random_direction(&fixture.rng), back = glms_vec3_negate(direction);
            Hit hit, again;
            if (space_overlap_capsule(fixture.space, box.pose.position,
                                      (Capsule){.radius = glms_vec3_norm(box.half)}, EVERYTHING,
                                      &hit, 1) ||
                !space_cast_box(fixture.space, &box.pose, box.half, direction, 6, EVERYTHING,
                                &hit) ||
                glms_vec3_dot(hit.normal, back) < 0.2f)
                continue;
            /* One that only clips a corner may be more than halfway through it. */
            Box further = box_moved(box, direction, hit.distance + 1e-3);
            if (box_distance(&further, &fixture.surfaces[hit.body - 1], 1) > 0) continue;
            box = box_moved(box, direction, hit.distance + (i % 2 ? 1e-4 : 0));
            assert_false(space_cast_box(fixture.space, &box.pose, box.half, back, hit.distance,
                                        EVERYTHING, &again));
            assert_true(space_cast_box(fixture.space, &box.pose, box.half, direction, 1, EVERYTHING,
                                       &again));
            assert_near(again.distance, 0, CLOSE);
        }
        random_space_destroy(&fixture);
    }
}

static void the_instruction_set_changes_no_bit(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        RandomSpace wide = random_space_create(seed), plain = random_space_create(seed);
        space_use_baseline(plain.space);
        for (int i = 0; i < TRIALS; i++) {
            Box box = random_box(&wide);
            vec3s direction = random_direction(&wide.rng);
            Hit hits[2];
            memset(hits, 0, sizeof hits);
            for (int k = 0; k < 2; k++)
                space_cast_box(k ? plain.space : wide.space, &box.pose, box.half, direction,
                               INFINITY, EVERYTHING, &hits[k]);
            assert_memory_equal(&hits[0], &hits[1], offsetof(Hit, character));
        }
        random_space_destroy(&wide);
        random_space_destroy(&plain);
    }
}

/* Cubes of a metre in a row along x, with their tops at zero. The first two are in one place. */
static Space *paving(void) {
    Space *space = space_create();
    for (BodyId id = 1; id <= 10; id++) {
        Body body = body_default();
        body.id = id;
        body.pose.position = body.settled.position = (Point){id > 2 ? id - 2 : 0, -0.5, 0};
        assert_int_equal(space_add(space, &body), GAIT_OK);
    }
    return space;
}

static void a_resting_box_slides_over_seams(void **state) {
    (void)state;
    Space *space = paving();
    Rng rng = {0};
    for (int i = 0; i < 500; i++) {
        Box box = {{{0, 1, 0}, i ? rng_rotation(&rng) : ROTATION_NONE}, glms_vec3_fill(0.2f)};
        Hit hit;
        assert_true(space_cast_box(space, &box.pose, box.half, down, 2, EVERYTHING, &hit));
        assert_int_equal(hit.body, 1);
        assert_near(hit.normal.y, 1, 1e-6);
        box = box_moved(box, down, hit.distance);
        assert_false(
            space_cast_box(space, &box.pose, box.half, vec3_of(1, 0, 0), 20, EVERYTHING, &hit));
    }
    space_destroy(space);
}

static void a_box_of_no_size_is_a_ray_and_one_inside_a_body_hits_at_once(void **state) {
    (void)state;
    Space *space = paving();
    Hit hit;
    Pose over_seam = {{2.5, 1, 0}, ROTATION_NONE}, inside = {{3, -0.5, 0}, ROTATION_NONE};
    assert_true(space_cast_box(space, &over_seam, glms_vec3_zero(), down, 2, EVERYTHING, &hit));
    assert_near(hit.distance, 1, 1e-5);
    assert_true(space_cast_box(space, &inside, glms_vec3_fill(0.1f), up, 2, EVERYTHING, &hit));
    assert_near(hit.distance, 0, 0);
    space_destroy(space);
}

static void a_box_meets_a_lone_capsule_where_the_capsule_would_meet_it(void **state) {
    (void)state;
    RandomSpace fixture = random_space_create(1);
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        Box box = random_box(&fixture);
        Capsule capsule = random_space_capsule(&fixture);
        vec3s direction = rng_direction(&fixture.rng);
        Point origin =
            point_add(point_along(box.pose.position, direction, 5), rng_in_cube(&fixture.rng, 1));
        Hit hit = {.distance = 9};
        bool found = cast_box_at_capsule(&box.pose, box.half, direction, 9, origin, capsule, &hit);
        Segment axis = {point_add(origin, capsule.a), point_add(origin, capsule.b)};
        for (int step = 0; step <= 20; step++) {
            Box moved = box_moved(box, direction, hit.distance * step / 20);
            double gap = distance_to_box(&moved, axis, 9) - capsule.radius;
            assert_true(gap > -CLOSE && (gap < CLOSE || !found || step < 20));
        }
        hits += found;
    }
    assert_in_range(hits, 500, 1900);
    random_space_destroy(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_stops_at_the_first_touch_of_every_shape),
        cmocka_unit_test(a_box_that_has_landed_or_sunk_may_back_out),
        cmocka_unit_test(the_instruction_set_changes_no_bit),
        cmocka_unit_test(a_resting_box_slides_over_seams),
        cmocka_unit_test(a_box_of_no_size_is_a_ray_and_one_inside_a_body_hits_at_once),
        cmocka_unit_test(a_box_meets_a_lone_capsule_where_the_capsule_would_meet_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
