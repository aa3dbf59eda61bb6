#include "collision/nearby.h"
#include "math/rotation.h"
#include "proof/random_space.h"
#include "test.h"

#include <stdlib.h>

#define SEEDS 24
#define TRIALS 150
#define CLOSE 1e-4
#define MARGIN 0.5f

typedef struct Fixture {
    RandomSpace bodies;
    Nearby *nearby;
    Contacts contacts;
    NearbyQuery query;
    Capsule capsule;
    versors turn; /* of the query's frame */
} Fixture;

static Fixture fixture_create(uint64_t seed) {
    return (Fixture){.bodies = random_space_create(seed), .nearby = nearby_create()};
}

static void fixture_destroy(Fixture *fixture) {
    random_space_destroy(&fixture->bodies);
    nearby_destroy(fixture->nearby);
    free(fixture->contacts.items);
}

static void aim(Fixture *fixture) {
    versors turn =
        rng_chance(&fixture->bodies.rng, 0.5f) ? rng_rotation(&fixture->bodies.rng) : ROTATION_NONE;
    fixture->turn = turn;
    fixture->capsule = random_space_capsule(&fixture->bodies);
    fixture->query = (NearbyQuery){
        .frame = {random_space_point(&fixture->bodies), rotate(turn, vec3_of(1, 0, 0)),
                  rotate(turn, vec3_of(0, 1, 0)), rotate(turn, vec3_of(0, 0, 1))},
        .region = {fixture->capsule.a, fixture->capsule.b, fixture->capsule.radius + MARGIN},
        .layers = UINT32_MAX};
}

static void gather(Fixture *fixture, NearbyCache *cache) {
    fixture->contacts.count = 0;
    assert_true(nearby_gather(fixture->nearby, fixture->bodies.space, cache, &fixture->query));
}

static void for_each_trial(void (*trial)(Fixture *)) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Fixture fixture = fixture_create(seed);
        for (int i = 0; i < TRIALS; i++) {
            aim(&fixture);
            gather(&fixture, NULL);
            trial(&fixture);
        }
        fixture_destroy(&fixture);
    }
}

/* The oracle's separation for a shape in the fixture's frame, after a move. */
static double true_separation(const Fixture *fixture, BodyId body, Capsule shape, vec3s move) {
    Capsule turned = {rotate(fixture->turn, glms_vec3_add(shape.a, move)),
                      rotate(fixture->turn, glms_vec3_add(shape.b, move)), shape.radius};
    return random_space_separation(&fixture->bodies, body, fixture->query.frame.origin, turned,
                                   MARGIN);
}

static float min_separation(const Fixture *fixture, vec3s move, float limit) {
    for (size_t i = 0; i < fixture->contacts.count; i++) {
        const Contact *contact = &fixture->contacts.items[i];
        assert_near(glms_vec3_norm(contact->normal), 1, 1e-3);
        assert_near(glms_vec3_norm(contact->face), 1, 1e-3);
        limit = fminf(limit, contact->separation + glms_vec3_dot(contact->normal, move));
    }
    return limit;
}

static void planes_trial(Fixture *fixture) {
    const vec3s still = {{0, 0, 0}};
    assert_true(nearby_planes(fixture->nearby, &fixture->capsule, MARGIN, &fixture->contacts));
    double separation = true_separation(fixture, 0, fixture->capsule, still);
    if (separation < 0.01 - fixture->capsule.radius) {
        assert_true(min_separation(fixture, still, MARGIN) < 0.011 - fixture->capsule.radius);
        return;
    }
    assert_near(min_separation(fixture, still, MARGIN), separation, CLOSE);
    vec3s move = rng_in_cube(&fixture->bodies.rng, MARGIN / 2);
    if (min_separation(fixture, move, MARGIN) >= 0)
        assert_true(true_separation(fixture, 0, fixture->capsule, move) > -CLOSE);
    for (size_t i = 0; i < fixture->contacts.count; i++) {
        const Contact *contact = &fixture->contacts.items[i];
        assert_near(true_separation(fixture, contact->body, (Capsule){0}, contact->point), 0,
                    CLOSE);
    }
}

static void planes_give_the_true_separation_and_bound_free_space(void **state) {
    (void)state;
    for_each_trial(planes_trial);
}

/* The nearest hit is at a distance that a clear shape can go, and after which it touches. */
static void check_first_touch(const Fixture *fixture, Capsule shape, vec3s direction) {
    if (true_separation(fixture, 0, shape, vec3_of(0, 0, 0)) < CLOSE) return;
    float travel = min_separation(fixture, vec3_of(0, 0, 0), MARGIN);
    for (int i = 1; i <= 8; i++)
        assert_true(true_separation(fixture, 0, shape, glms_vec3_scale(direction, travel * i / 8)) >
                    -CLOSE);
    if (travel < MARGIN)
        assert_near(true_separation(fixture, 0, shape, glms_vec3_scale(direction, travel)), 0,
                    CLOSE);
}

static void cast_down_trial(Fixture *fixture) {
    Capsule cap = {fixture->capsule.a, fixture->capsule.a, fixture->capsule.radius};
    assert_true(
        nearby_cast_down(fixture->nearby, cap.a, cap.radius, 0, MARGIN, &fixture->contacts));
    check_first_touch(fixture, cap, vec3_of(0, -1, 0));
}

static void a_sphere_cast_down_stops_on_the_first_thing_below(void **state) {
    (void)state;
    for_each_trial(cast_down_trial);
}

static void sweep_trial(Fixture *fixture) {
    vec3s direction = rng_direction(&fixture->bodies.rng);
    assert_true(
        nearby_sweep(fixture->nearby, fixture->capsule, direction, MARGIN, &fixture->contacts));
    check_first_touch(fixture, fixture->capsule, direction);
}

static void a_swept_capsule_stops_at_the_first_thing_ahead(void **state) {
    (void)state;
    for_each_trial(sweep_trial);
}

static void ask_everything(Fixture *fixture, NearbyCache *cache) {
    gather(fixture, cache);
    assert_true(nearby_planes(fixture->nearby, &fixture->capsule, INFINITY, &fixture->contacts));
    assert_true(
        nearby_cast_down(fixture->nearby, fixture->capsule.a, 0.3f, -9, 9, &fixture->contacts));
    assert_true(nearby_sweep(fixture->nearby, fixture->capsule, vec3_of(0.6f, -0.8f, 0), 9,
                             &fixture->contacts));
}

static void shift_body(Fixture *fixture, BodyId id) {
    Body body = *space_find(fixture->bodies.space, id);
    body.pose.position.x += 0.5;
    body.settled = body.pose;
    assert_int_equal(space_update(fixture->bodies.space, &body), GAIT_OK);
}

static void neither_a_cache_nor_the_instruction_set_changes_a_bit(void **state) {
    (void)state;
    NearbyCache cache = {0};
    vec3s velocity = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Fixture cached = fixture_create(seed), plain = fixture_create(seed);
        space_use_baseline(seed % 5 ? plain.bodies.space : cached.bodies.space);
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 100 == 0) {
                aim(&cached);
                cached.query.region.radius = 0.4f;
                velocity = rng_in_cube(&cached.bodies.rng, 3);
                cached.query.velocity = &velocity;
            }
            if (tick % 37 == 0) {
                shift_body(&cached, 1 + tick % RANDOM_SPACE_BODIES);
                shift_body(&plain, 1 + tick % RANDOM_SPACE_BODIES);
            }
            cached.query.frame.origin = point_along(cached.query.frame.origin, velocity, 1.0 / 60);
            plain.query = cached.query;
            plain.capsule = cached.capsule;
            ask_everything(&cached, &cache);
            ask_everything(&plain, NULL);
            assert_int_equal(cached.contacts.count, plain.contacts.count);
            for (size_t i = 0; i < plain.contacts.count; i++)
                assert_memory_equal(&cached.contacts.items[i], &plain.contacts.items[i],
                                    offsetof(Contact, on_face) + 1);
        }
        fixture_destroy(&cached);
        fixture_destroy(&plain);
    }
}

/* One space has each body on its way from one pose to another, and the other has it partway. */
static void set_moving(Space *moving, Space *partway, BodyId id, Rng *rng, float rewind) {
    Body body = *space_find(moving, id);
    body.pose.position = point_add(body.pose.position, rng_in_cube(rng, 2));
    versors turn = rotation_about(rng_direction(rng), rng_between(rng, 0, 170));
    body.pose.rotation = glms_quat_normalize(glms_quat_mul(turn, body.pose.rotation));
    assert_int_equal(space_update(moving, &body), GAIT_OK);
    body.pose = body.settled = pose_blend(&body.pose, &body.settled, rewind);
    assert_int_equal(space_update(partway, &body), GAIT_OK);
}

static void a_body_of_any_shape_is_met_anywhere_on_its_move_and_turn(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Fixture moving = fixture_create(seed), partway = fixture_create(seed);
        float rewind = rng_between(&moving.bodies.rng, 0, 1);
        for (BodyId id = 1; id <= RANDOM_SPACE_BODIES; id++)
            set_moving(moving.bodies.space, partway.bodies.space, id, &moving.bodies.rng, rewind);
        for (int i = 0; i < TRIALS; i++) {
            aim(&moving);
            partway.query = moving.query;
            moving.query.rewind = rewind;
            gather(&moving, NULL);
            gather(&partway, NULL);
            assert_true(nearby_planes(moving.nearby, &moving.capsule, MARGIN, &moving.contacts));
            assert_true(nearby_planes(partway.nearby, &moving.capsule, MARGIN, &partway.contacts));
            assert_int_equal(moving.contacts.count, partway.contacts.count);
            assert_near(min_separation(&moving, glms_vec3_zero(), MARGIN),
                        min_separation(&partway, glms_vec3_zero(), MARGIN), 0);
        }
        fixture_destroy(&moving);
        fixture_destroy(&partway);
    }
}

static void add_triangle(Space *space, BodyId id, const vec3s corners[3]) {
    Body body = body_default();
    body.id = id;
    body.shape = BODY_MESH;
    body.mesh = mesh_of_corners(corners, 1);
    assert_int_equal(space_add(space, &body), GAIT_OK);
    mesh_release(body.mesh);
}

/* A lone body is not searched for, and one or two faces are met without their edges. More triangles
 * that are gathered, but are too far off to be met, switch both of those off. */
static void the_shortcuts_for_one_triangle_change_no_bit(void **state) {
    (void)state;
    Fixture fixture = fixture_create(2);
    Rng *rng = &fixture.bodies.rng;
    Space *random = fixture.bodies.space;
    const vec3s far[] = {{{0, 30, 0}}, {{1, 30, 0}}, {{0, 30, 1}}};
    int on_face = 0;
    for (int trial = 0; trial < 2000; trial++) {
        vec3s corners[3], direction = rng_direction(rng);
        for (int i = 0; i < 3; i++) corners[i] = rng_in_cube(rng, 8);
        add_triangle(fixture.bodies.space = space_create(), 1, corners);
        aim(&fixture);
        fixture.query.region.radius = 50;
        Contact planes[2];
        Hit hits[2][2] = {0};
        for (int pass = 0; pass < 2; pass++) {
            for (BodyId id = 2; pass && id <= 3; id++) add_triangle(fixture.bodies.space, id, far);
            gather(&fixture, NULL);
            assert_true(
                nearby_planes(fixture.nearby, &fixture.capsule, INFINITY, &fixture.contacts));
            assert_int_equal(fixture.contacts.count, 1 + 2 * pass);
            planes[pass] = fixture.contacts.items[0];
            Point from = fixture.query.frame.origin;
            space_cast_ray(fixture.bodies.space, from, direction, 9, EVERYTHING, &hits[pass][0]);
            space_cast_capsule(fixture.bodies.space, from, fixture.capsule, direction, 9,
                               EVERYTHING, &hits[pass][1]);
        }
        assert_memory_equal(&planes[0], &planes[1], offsetof(Contact, on_face) + 1);
        for (int i = 0; i < 2; i++)
            assert_memory_equal(&hits[0][i], &hits[1][i], offsetof(Hit, character));
        on_face += planes->on_face;
        space_destroy(fixture.bodies.space);
    }
    assert_in_range(on_face, 100, 1900);
    fixture.bodies.space = random;
    fixture_destroy(&fixture);
}

static void a_face_is_passed_over_only_where_its_edges_are_out_of_range(void **state) {
    (void)state;
    Fixture fixture = fixture_create(3);
    Rng *rng = &fixture.bodies.rng;
    Space *random = fixture.bodies.space;
    const vec3s far[] = {{{0, 30, 0}}, {{1, 30, 0}}, {{0, 30, 1}}};
    size_t met = 0;
    for (int trial = 0; trial < 4000; trial++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) corners[i] = rng_in_cube(rng, 4);
        fixture.bodies.space = space_create();
        add_triangle(fixture.bodies.space, 1, corners);
        add_triangle(fixture.bodies.space, 2, corners + 1);
        aim(&fixture);
        fixture.query.frame.origin = (Point){0};
        fixture.query.region.radius = 50;
        Contact planes[2][2];
        size_t counts[2];
        for (int pass = 0; pass < 2; pass++) {
            if (pass) add_triangle(fixture.bodies.space, 3, far);
            gather(&fixture, NULL);
            assert_true(nearby_planes(fixture.nearby, &fixture.capsule, 1, &fixture.contacts));
            counts[pass] = fixture.contacts.count;
            assert_in_range(counts[pass], 0, 2);
            for (size_t i = 0; i < counts[pass]; i++) planes[pass][i] = fixture.contacts.items[i];
        }
        assert_int_equal(counts[0], counts[1]);
        for (size_t i = 0; i < counts[0]; i++)
            assert_memory_equal(&planes[0][i], &planes[1][i], offsetof(Contact, on_face) + 1);
        met += counts[0];
        space_destroy(fixture.bodies.space);
    }
    assert_in_range(met, 400, 7600);
    fixture.bodies.space = random;
    fixture_destroy(&fixture);
}

static void aligned_trial(Fixture *fixture) {
    if (rotation_turns(fixture->turn)) return;
    ask_everything(fixture, NULL);
    Contacts turned = fixture->contacts;
    fixture->contacts = (Contacts){0};
    fixture->query.aligned = true;
    ask_everything(fixture, NULL);
    assert_int_equal(fixture->contacts.count, turned.count);
    for (size_t i = 0; i < turned.count; i++)
        assert_memory_equal(&fixture->contacts.items[i], &turned.items[i],
                            offsetof(Contact, on_face) + 1);
    free(turned.items);
}

static void saying_that_a_frame_is_aligned_changes_no_bit(void **state) {
    (void)state;
    for_each_trial(aligned_trial);
}

static void any_number_of_triangles_is_gathered(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    Fixture fixture = fixture_create(2);
    vec3s *corners = malloc(3 * COUNT * sizeof *corners);
    for (int i = 0; i < 3 * COUNT; i++) corners[i] = rng_in_cube(&fixture.bodies.rng, 0.2f);
    Body body = body_default();
    body.id = RANDOM_SPACE_BODIES + 1;
    body.shape = BODY_MESH;
    body.layer = 2;
    body.mesh = mesh_of_corners(corners, COUNT);
    assert_int_equal(space_add(fixture.bodies.space, &body), GAIT_OK);
    aim(&fixture);
    fixture.query.frame.origin = (Point){0};
    fixture.query.region = (Capsule){.radius = 1};
    fixture.query.layers = 2;
    gather(&fixture, &(NearbyCache){0});
    assert_true(nearby_planes(fixture.nearby, &(Capsule){.radius = 0.5f}, 0, &fixture.contacts));
    assert_int_equal(fixture.contacts.count, COUNT);
    mesh_release(body.mesh);
    free(corners);
    fixture_destroy(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_give_the_true_separation_and_bound_free_space),
        cmocka_unit_test(a_sphere_cast_down_stops_on_the_first_thing_below),
        cmocka_unit_test(a_swept_capsule_stops_at_the_first_thing_ahead),
        cmocka_unit_test(neither_a_cache_nor_the_instruction_set_changes_a_bit),
        cmocka_unit_test(a_body_of_any_shape_is_met_anywhere_on_its_move_and_turn),
        cmocka_unit_test(a_face_is_passed_over_only_where_its_edges_are_out_of_range),
        cmocka_unit_test(the_shortcuts_for_one_triangle_change_no_bit),
        cmocka_unit_test(saying_that_a_frame_is_aligned_changes_no_bit),
        cmocka_unit_test(any_number_of_triangles_is_gathered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
