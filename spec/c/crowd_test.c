#include "motor/motor.h"
#include "proof/random_space.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>

static Segment axis_of(Point origin, Capsule capsule) {
    return (Segment){point_add(origin, capsule.a), point_add(origin, capsule.b)};
}

static void pairs_agree_with_brute_force_in_any_lane_and_instruction_set(void **state) {
    (void)state;
    enum { COUNT = 2003 };
    static Capsule capsules[COUNT + 1];
    static CapsulePair pairs[COUNT];
    RandomSpace fixture = random_space_create(0);
    for (size_t i = 0; i <= COUNT; i++) capsules[i] = random_space_capsule(&fixture);
    for (size_t i = 0; i < COUNT; i++)
        pairs[i] = (CapsulePair){quad_of(rng_in_cube(&fixture.rng, 1)), &capsules[i],
                                 .second = &capsules[i + 1]};
    space_measure_pairs(fixture.space, pairs, COUNT);
    space_use_baseline(fixture.space);
    for (const CapsulePair *pair = pairs; pair < pairs + COUNT; pair++) {
        CapsulePair alone = {pair->offset, pair->first, .second = pair->second};
        space_measure_pairs(fixture.space, &alone, 1);
        assert_memory_equal(&alone.apart, &pair->apart, sizeof(Separation));
        Segment first = axis_of((Point){0}, *pair->first);
        Segment second =
            axis_of((Point){pair->offset[0], pair->offset[1], pair->offset[2]}, *pair->second);
        Separation apart = pair->apart;
        assert_near(apart.separation,
                    segment_distance(first, second) - pair->first->radius - pair->second->radius,
                    1e-5);
        assert_near(apart.axis - glms_vec3_dot(apart.normal, apart.point),
                    apart.separation + pair->first->radius, 1e-3);
    }
    random_space_destroy(&fixture);
}

#define MOST_MOTORS 400

/* Characters that are strewn along some axes, in clusters that may be very far apart. */
typedef struct Throng {
    Rng rng;
    Crowd crowd;
    vec3s spread;
    CharacterId last;
} Throng;

static Point throng_point(Throng *throng) {
    Point cluster = {throng->rng.seed % 2 && rng_chance(&throng->rng, 0.5f) ? -3e7 : 0, 0, 0};
    return point_add(cluster,
                     rng_in_box(&throng->rng, glms_vec3_negate(throng->spread), throng->spread));
}

static MotorShape some_shape(Rng *rng) {
    float radius = rng_between(rng, 0.1f, rng_chance(rng, 0.02f) ? 4 : 0.5f);
    MotorShape shape = motor_upright_shape(radius, 2 * radius + 1);
    if (rng_chance(rng, 0.2f))
        shape.capsules[shape.count++] = (Capsule){{{0, 1, 0}}, {{0, 1, -2}}, 0.2f};
    return shape;
}

static void spawn(Throng *throng) {
    Motor *motor = malloc(sizeof *motor);
    MotorShape shape = some_shape(&throng->rng);
    motor_init(motor, ++throng->last, throng_point(throng), rng_between(&throng->rng, -180, 180),
               &shape);
    assert_true(crowd_add(&throng->crowd, motor));
}

static void remove_motor(Crowd *crowd, size_t index) {
    Motor **place = &crowd->motors.items[index];
    crowd_forget(*place);
    free(*place);
    memmove(place, place + 1, (--crowd->motors.count - index) * sizeof(Motor *));
}

static void change_something(Throng *throng) {
    Rng *rng = &throng->rng;
    size_t index = rng_below(rng, throng->crowd.motors.count);
    Motor *motor = throng->crowd.motors.items[index];
    MotorShape shape = some_shape(rng);
    switch (rng_below(rng, 6)) {
    case 0: spawn(throng); break;
    case 1:
        if (throng->crowd.motors.count > 1) remove_motor(&throng->crowd, index);
        break;
    case 2: motor_teleport(motor, throng_point(throng), 0); break;
    case 3: motor_set_shape(motor, &shape); break;
    case 4: motor_set_yaw(&throng->crowd, motor, rng_between(rng, -180, 180)); break;
    default: motor_move(&throng->crowd, motor, rng_in_cube(rng, 0.5f));
    }
}

static double gap_to(const Motor *motor, Point origin, Capsule capsule) {
    double least = INFINITY;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        double distance = segment_distance(axis_of(minus(motor->position, origin), own),
                                           axis_of((Point){0}, capsule));
        least = fmin(least, distance - own.radius - capsule.radius);
    }
    return least;
}

/* Gives how many it overlaps. */
static size_t check_an_overlap(Throng *throng) {
    static Hit hits[MOST_MOTORS];
    Point origin = throng_point(throng);
    float length = rng_chance(&throng->rng, 0.1f) ? 100 : 1;
    Capsule capsule = {.b = rng_in_cube(&throng->rng, length),
                       .radius = rng_between(&throng->rng, 0.1f, 3)};
    size_t count = crowd_overlap(&throng->crowd, origin, capsule, 0, hits, MOST_MOTORS), next = 0;
    for (size_t i = 0; i < throng->crowd.motors.count; i++) {
        const Motor *motor = throng->crowd.motors.items[i];
        double gap = gap_to(motor, origin, capsule);
        if (next < count && hits[next].character == motor->id)
            assert_near(hits[next++].distance, gap, 1e-3);
        else
            assert_true(gap > -1e-3);
    }
    assert_int_equal(next, count);
    return count;
}

static void check_a_cast(Throng *throng) {
    Rng *rng = &throng->rng;
    Point origin = throng_point(throng);
    Capsule ball = {.radius = rng_chance(rng, 0.5f) ? 0 : 0.3f};
    vec3s direction = rng_direction(rng);
    direction.raw[rng->seed % 3] = 0;
    direction = glms_vec3_normalize(direction);
    Hit hit = {.distance = 30};
    crowd_cast(&throng->crowd, origin, ball, direction, 30, 0, &hit);
    Capsule swept = {.b = glms_vec3_scale(direction, hit.distance), .radius = ball.radius};
    for (size_t i = 0; i < throng->crowd.motors.count; i++) {
        const Motor *motor = throng->crowd.motors.items[i];
        /* It may be on its way out of one that it starts in. */
        if (gap_to(motor, origin, ball) < 0) continue;
        assert_true(gap_to(motor, origin, swept) > -1e-3);
        if (motor->id == hit.character)
            assert_near(gap_to(motor, point_add(origin, swept.b), ball), 0, 1e-3);
    }
}

static void queries_find_characters_as_they_come_move_and_go(void **state) {
    (void)state;
    size_t overlapped = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Space *space = space_create();
        Throng throng = {{seed, 0}, {.space = space}, .spread = glms_vec3_fill(seed < 6 ? 8 : 40)};
        throng.spread.raw[seed % 3] = 1;
        for (int i = seed % 4 ? 200 : 1; i > 0; i--) spawn(&throng);
        for (int i = 0; i < 500; i++) {
            change_something(&throng);
            overlapped += check_an_overlap(&throng);
            check_a_cast(&throng);
        }
        while (throng.crowd.motors.count) remove_motor(&throng.crowd, 0);
        free(throng.crowd.motors.items);
        crowd_free(&throng.crowd);
        space_destroy(space);
    }
    assert_true(overlapped > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_agree_with_brute_force_in_any_lane_and_instruction_set),
        cmocka_unit_test(queries_find_characters_as_they_come_move_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
