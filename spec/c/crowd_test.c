#include "base/record.h"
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
        pairs[i] = (CapsulePair){float4_of(rng_in_cube(&fixture.rng, 1)), &capsules[i],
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

/* Characters that are spread along some axes, in clusters that may be very far apart. */
typedef struct Population {
    Rng rng;
    Crowd crowd;
    vec3s spread;
    CharacterId last;
} Population;

static Point population_point(Population *population) {
    Point cluster = {population->rng.seed % 2 && rng_chance(&population->rng, 0.5f) ? -3e7 : 0, 0,
                     0};
    return point_add(cluster, rng_in_box(&population->rng, glms_vec3_negate(population->spread),
                                         population->spread));
}

static MotorShape some_shape(Rng *rng) {
    float radius = rng_between(rng, 0.1f, rng_chance(rng, 0.02f) ? 4 : 0.5f);
    MotorShape shape = motor_upright_shape(radius, 2 * radius + 1);
    if (rng_chance(rng, 0.2f))
        shape.capsules[shape.count++] = (Capsule){{{0, 1, 0}}, {{0, 1, -2}}, 0.2f};
    return shape;
}

static void spawn(Population *population) {
    Motor *motor = malloc(sizeof *motor);
    MotorShape shape = some_shape(&population->rng);
    motor_init(motor, ++population->last, population_point(population),
               rng_between(&population->rng, -180, 180), &shape);
    assert_true(crowd_add(&population->crowd, motor));
}

static void remove_motor(Crowd *crowd, size_t index) {
    Motor **place = &crowd->motors.items[index];
    crowd_forget(*place);
    free(*place);
    memmove(place, place + 1, (--crowd->motors.count - index) * sizeof(Motor *));
}

static void population_destroy(Population *population) {
    Crowd *crowd = &population->crowd;
    while (crowd->motors.count) remove_motor(crowd, 0);
    free(crowd->motors.items);
    crowd_free(crowd);
    space_destroy(crowd->space);
}

static void change_something(Population *population) {
    Rng *rng = &population->rng;
    size_t index = rng_below(rng, population->crowd.motors.count);
    Motor *motor = population->crowd.motors.items[index];
    MotorShape shape = some_shape(rng);
    switch (rng_below(rng, 6)) {
    case 0: spawn(population); break;
    case 1:
        if (population->crowd.motors.count > 1) remove_motor(&population->crowd, index);
        break;
    case 2: motor_teleport(motor, population_point(population), 0); break;
    case 3: motor_set_shape(motor, &shape); break;
    case 4: motor_set_yaw(&population->crowd, motor, rng_between(rng, -180, 180)); break;
    default: motor_move(&population->crowd, motor, rng_in_cube(rng, 0.5f));
    }
}

static double separation_to(const Motor *motor, Point origin, Capsule capsule) {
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
static size_t check_an_overlap(Population *population) {
    static Hit hits[MOST_MOTORS];
    Point origin = population_point(population);
    float length = rng_chance(&population->rng, 0.1f) ? 100 : 1;
    Capsule capsule = {.b = rng_in_cube(&population->rng, length),
                       .radius = rng_between(&population->rng, 0.1f, 3)};
    size_t count = crowd_overlap(&population->crowd, origin, capsule, 0, hits, MOST_MOTORS),
           next = 0;
    for (size_t i = 0; i < population->crowd.motors.count; i++) {
        const Motor *motor = population->crowd.motors.items[i];
        double separation = separation_to(motor, origin, capsule);
        if (next < count && hits[next].character == motor->id)
            assert_near(hits[next++].distance, separation, 1e-3);
        else
            assert_true(separation > -1e-3);
    }
    assert_int_equal(next, count);
    return count;
}

static void check_a_cast(Population *population) {
    Rng *rng = &population->rng;
    Point origin = population_point(population);
    Capsule ball = {.radius = rng_chance(rng, 0.5f) ? 0 : 0.3f};
    vec3s direction = rng_direction(rng);
    direction.raw[rng->seed % 3] = 0;
    direction = glms_vec3_normalize(direction);
    Hit hit = {.distance = 30};
    crowd_cast(&population->crowd, origin, ball, direction, 30, 0, &hit);
    Capsule swept = {.b = glms_vec3_scale(direction, hit.distance), .radius = ball.radius};
    for (size_t i = 0; i < population->crowd.motors.count; i++) {
        const Motor *motor = population->crowd.motors.items[i];
        /* It may be on its way out of one that it starts in. */
        if (separation_to(motor, origin, ball) < 0) continue;
        assert_true(separation_to(motor, origin, swept) > -1e-3);
        if (motor->id == hit.character)
            assert_near(separation_to(motor, point_add(origin, swept.b), ball), 0, 1e-3);
    }
}

static void queries_find_characters_as_they_come_move_and_go(void **state) {
    (void)state;
    size_t overlapped = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Space *space = space_create();
        Population population = {
            {seed, 0}, {.space = space}, .spread = glms_vec3_fill(seed < 6 ? 8 : 40)};
        population.spread.raw[seed % 3] = 1;
        for (int i = seed % 4 ? 200 : 1; i > 0; i--) spawn(&population);
        for (int i = 0; i < 500; i++) {
            change_something(&population);
            overlapped += check_an_overlap(&population);
            check_a_cast(&population);
        }
        population_destroy(&population);
    }
    assert_true(overlapped > 10000);
}

/* A sample of a pile may answer for the whole of it. */
static void a_shape_fits_only_where_it_overlaps_no_one(void **state) {
    (void)state;
    Population population = {{2, 0}, {.space = space_create()}, .spread = {{4, 0, 4}}};
    const Crowd *crowd = &population.crowd;
    int fitted = 0;
    for (int i = 0; i < 100; i++) spawn(&population);
    for (size_t i = 0; i < 60; i++) motor_teleport(crowd->motors.items[i], (Point){0}, 0);
    MotorShape shape = motor_upright_shape(0.1f, 1);
    for (int trial = 0; trial < 2000; trial++) {
        Point place = population_point(&population);
        double least = INFINITY;
        for (size_t i = 1; i < crowd->motors.count; i++)
            least = fmin(least, separation_to(crowd->motors.items[i], place, shape.capsules[0]));
        bool fits = motor_fits(&population.crowd, crowd->motors.items[0], &shape, place);
        assert_true(fits ? least > -1e-3 : least < 1e-3);
        fitted += fits;
    }
    assert_in_range(fitted, 100, 1900);
    population_destroy(&population);
}

/* Walkers of every shape on a floor, of whom some push and some start in a pile. */
static Population milling_crowd(void) {
    Population population = {{4, 0}, {space_create(), .gravity = 9.81f}, .spread = {{9, 0, 9}}};
    Body floor = body_default();
    floor.id = 1;
    floor.half_size = vec3_of(99, 1, 99);
    floor.pose.position.y = floor.settled.position.y = -1;
    assert_int_equal(space_add(population.crowd.space, &floor), GAIT_OK);
    for (size_t i = 0; i < 200; i++) {
        spawn(&population);
        Motor *motor = population.crowd.motors.items[i];
        motor->intent.y = i % 4 ? rng_between(&population.rng, 0, 2) : 0;
        motor->params.push_characters = i % 3 == 0;
        if (i % 7 == 0) motor_teleport(motor, (Point){0}, motor->yaw);
    }
    return population;
}

static void planes_that_are_built_in_batches_give_the_same_bits(void **state) {
    (void)state;
    Population batched = milling_crowd(), single = milling_crowd();
    int gave_way = 0;
    for (size_t i = 0; i < single.crowd.motors.count; i++)
        single.crowd.motors.items[i]->cache.no_shortcuts = true;
    for (int tick = 0; tick < 120; tick++) {
        assert_int_equal(crowd_step(&batched.crowd, 1.0 / 60), GAIT_OK);
        assert_int_equal(crowd_step(&single.crowd, 1.0 / 60), GAIT_OK);
        for (size_t i = 0; i < single.crowd.motors.count; i++) {
            const Motor *motor = single.crowd.motors.items[i];
            assert_true(records_equal(motor_state_fields, motor, batched.crowd.motors.items[i]));
            gave_way += motor->gives_way;
        }
    }
    assert_true(gave_way > 1000);
    population_destroy(&batched);
    population_destroy(&single);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_agree_with_brute_force_in_any_lane_and_instruction_set),
        cmocka_unit_test(queries_find_characters_as_they_come_move_and_go),
        cmocka_unit_test(a_shape_fits_only_where_it_overlaps_no_one),
        cmocka_unit_test(planes_that_are_built_in_batches_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
