#include "collision/nearby.h"
#include "math/rotation.h"
#include "proof/jumble.h"
#include "test.h"

#include <stdlib.h>

#define SEEDS 24
#define TRIALS 150
#define CLOSE 1e-4
#define MARGIN 0.5f

typedef struct Probe {
    Jumble jumble;
    Nearby *nearby;
    Contacts contacts;
    NearbyQuery query;
    Capsule capsule;
    versors turn; /* of the query's frame */
} Probe;

static Probe probe_create(uint64_t seed) {
    return (Probe){.jumble = jumble_create(seed), .nearby = nearby_create()};
}

static void probe_destroy(Probe *probe) {
    jumble_destroy(&probe->jumble);
    nearby_destroy(probe->nearby);
    free(probe->contacts.items);
}

static void aim(Probe *probe) {
    versors turn =
        dice_chance(&probe->jumble.dice, 0.5f) ? dice_rotation(&probe->jumble.dice) : ROTATION_NONE;
    probe->turn = turn;
    probe->capsule = jumble_capsule(&probe->jumble);
    probe->query = (NearbyQuery){
        .frame = {jumble_point(&probe->jumble), rotate(turn, vec3_of(1, 0, 0)),
                  rotate(turn, vec3_of(0, 1, 0)), rotate(turn, vec3_of(0, 0, 1))},
        .region = {probe->capsule.a, probe->capsule.b, probe->capsule.radius + MARGIN},
        .layers = UINT32_MAX};
}

static void gather(Probe *probe, NearbyCache *cache) {
    probe->contacts.count = 0;
    assert_true(nearby_gather(probe->nearby, probe->jumble.space, cache, &probe->query));
}

static void for_each_trial(void (*trial)(Probe *)) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Probe probe = probe_create(seed);
        for (int i = 0; i < TRIALS; i++) {
            aim(&probe);
            gather(&probe, NULL);
            trial(&probe);
        }
        probe_destroy(&probe);
    }
}

/* The oracle's gap for a shape in the probe's frame, after a move. */
static double true_gap(const Probe *probe, BodyId body, Capsule shape, vec3s move) {
    Capsule turned = {rotate(probe->turn, glms_vec3_add(shape.a, move)),
                      rotate(probe->turn, glms_vec3_add(shape.b, move)), shape.radius};
    return jumble_gap(&probe->jumble, body, probe->query.frame.origin, turned, MARGIN);
}

static float least_gap(const Probe *probe, vec3s move, float limit) {
    for (size_t i = 0; i < probe->contacts.count; i++) {
        const Contact *contact = &probe->contacts.items[i];
        assert_near(glms_vec3_norm(contact->normal), 1, 1e-3);
        assert_near(glms_vec3_norm(contact->face), 1, 1e-3);
        limit = fminf(limit, contact->separation + glms_vec3_dot(contact->normal, move));
    }
    return limit;
}

static void planes_trial(Probe *probe) {
    const vec3s still = {{0, 0, 0}};
    assert_true(nearby_planes(probe->nearby, &probe->capsule, MARGIN, &probe->contacts));
    double gap = true_gap(probe, 0, probe->capsule, still);
    if (gap < 0.01 - probe->capsule.radius) {
        assert_true(least_gap(probe, still, MARGIN) < 0.011 - probe->capsule.radius);
        return;
    }
    assert_near(least_gap(probe, still, MARGIN), gap, CLOSE);
    vec3s move = dice_in_cube(&probe->jumble.dice, MARGIN / 2);
    if (least_gap(probe, move, MARGIN) >= 0)
        assert_true(true_gap(probe, 0, probe->capsule, move) > -CLOSE);
    for (size_t i = 0; i < probe->contacts.count; i++) {
        const Contact *contact = &probe->contacts.items[i];
        assert_near(true_gap(probe, contact->body, (Capsule){0}, contact->point), 0, CLOSE);
    }
}

static void planes_give_the_true_gap_and_bound_free_space(void **state) {
    (void)state;
    for_each_trial(planes_trial);
}

/* The least gap is a distance that a clear shape can go, and after which it touches. */
static void check_first_touch(const Probe *probe, Capsule shape, vec3s direction) {
    if (true_gap(probe, 0, shape, vec3_of(0, 0, 0)) < CLOSE) return;
    float travel = least_gap(probe, vec3_of(0, 0, 0), MARGIN);
    for (int i = 1; i <= 8; i++)
        assert_true(true_gap(probe, 0, shape, glms_vec3_scale(direction, travel * i / 8)) > -CLOSE);
    if (travel < MARGIN)
        assert_near(true_gap(probe, 0, shape, glms_vec3_scale(direction, travel)), 0, CLOSE);
}

static void drop_trial(Probe *probe) {
    Capsule cap = {probe->capsule.a, probe->capsule.a, probe->capsule.radius};
    assert_true(nearby_cast_down(probe->nearby, cap.a, cap.radius, 0, MARGIN, &probe->contacts));
    check_first_touch(probe, cap, vec3_of(0, -1, 0));
}

static void a_dropped_sphere_rests_on_the_first_thing_below(void **state) {
    (void)state;
    for_each_trial(drop_trial);
}

static void sweep_trial(Probe *probe) {
    vec3s direction = dice_direction(&probe->jumble.dice);
    assert_true(nearby_sweep(probe->nearby, probe->capsule, direction, MARGIN, &probe->contacts));
    check_first_touch(probe, probe->capsule, direction);
}

static void a_swept_capsule_stops_at_the_first_thing_ahead(void **state) {
    (void)state;
    for_each_trial(sweep_trial);
}

static void ask_everything(Probe *probe, NearbyCache *cache) {
    gather(probe, cache);
    assert_true(nearby_planes(probe->nearby, &probe->capsule, INFINITY, &probe->contacts));
    assert_true(nearby_cast_down(probe->nearby, probe->capsule.a, 0.3f, -9, 9, &probe->contacts));
    assert_true(
        nearby_sweep(probe->nearby, probe->capsule, vec3_of(0.6f, -0.8f, 0), 9, &probe->contacts));
}

static void shift_body(Probe *probe, BodyId id) {
    Body body = *space_find(probe->jumble.space, id);
    body.pose.position.x += 0.5;
    body.settled = body.pose;
    assert_int_equal(space_update(probe->jumble.space, &body), GAIT_OK);
}

static void neither_a_cache_nor_the_instruction_set_changes_a_bit(void **state) {
    (void)state;
    NearbyCache cache = {0};
    vec3s velocity = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Probe cached = probe_create(seed), plain = probe_create(seed);
        space_use_baseline(seed % 5 ? plain.jumble.space : cached.jumble.space);
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 100 == 0) {
                aim(&cached);
                cached.query.region.radius = 0.4f;
                velocity = dice_in_cube(&cached.jumble.dice, 3);
                cached.query.velocity = &velocity;
            }
            if (tick % 37 == 0) {
                shift_body(&cached, 1 + tick % JUMBLE_BODIES);
                shift_body(&plain, 1 + tick % JUMBLE_BODIES);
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
        probe_destroy(&cached);
        probe_destroy(&plain);
    }
}

static void any_number_of_triangles_is_gathered(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    Probe probe = probe_create(2);
    vec3s *corners = malloc(3 * COUNT * sizeof *corners);
    for (int i = 0; i < 3 * COUNT; i++) corners[i] = dice_in_cube(&probe.jumble.dice, 0.2f);
    Body body = body_default();
    body.id = JUMBLE_BODIES + 1;
    body.shape = BODY_MESH;
    body.layer = 2;
    body.mesh = mesh_of_corners(corners, COUNT);
    assert_int_equal(space_add(probe.jumble.space, &body), GAIT_OK);
    aim(&probe);
    probe.query.frame.origin = (Point){0};
    probe.query.region = (Capsule){.radius = 1};
    probe.query.layers = 2;
    gather(&probe, &(NearbyCache){0});
    assert_true(nearby_planes(probe.nearby, &(Capsule){.radius = 0.5f}, 0, &probe.contacts));
    assert_int_equal(probe.contacts.count, COUNT);
    mesh_release(body.mesh);
    free(corners);
    probe_destroy(&probe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_give_the_true_gap_and_bound_free_space),
        cmocka_unit_test(a_dropped_sphere_rests_on_the_first_thing_below),
        cmocka_unit_test(a_swept_capsule_stops_at_the_first_thing_ahead),
        cmocka_unit_test(neither_a_cache_nor_the_instruction_set_changes_a_bit),
        cmocka_unit_test(any_number_of_triangles_is_gathered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
