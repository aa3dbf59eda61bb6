/* Stepping some motors and bodies of a world, as a rollback of one character does. */
#include "base/record.h"
#include "motor/motor.h"
#include "test.h"

#include <stdlib.h>

#define DT (1.0 / 60)

enum { FLOOR = 1, CEILING, LIFT, FERRY };
enum { MOTORS = 4 };

/* Motor 1 is on a lift under a ceiling, 2 on a ferry, and 3 faces 4 on the floor. */
typedef struct Yard {
    Crowd crowd;
    Motor motors[MOTORS];
} Yard;

static void add_slab(Space *space, BodyId id, Point top, float half_width, vec3s velocity) {
    Body body = body_default();
    body.id = id;
    body.half_size = vec3_of(half_width, 0.1f, half_width);
    body.pose.position = body.settled.position = (Point){top.x, top.y - 0.1, top.z};
    body.moving = id >= LIFT;
    body.velocity = velocity;
    assert_int_equal(space_add(space, &body), GAIT_OK);
}

static void step_all(Yard *yard) {
    space_advance(yard->crowd.space, DT);
    assert_int_equal(crowd_step(&yard->crowd, DT), GAIT_OK);
    space_settle(yard->crowd.space);
}

static void step_one(Yard *yard, Motor *motor, BodyId body) {
    space_advance_only(yard->crowd.space, &body, body != 0, DT);
    assert_int_equal(crowd_step_only(&yard->crowd, &motor, 1, DT), GAIT_OK);
    space_settle_only(yard->crowd.space, &body, body != 0);
}

static Yard *yard_create(void) {
    static const Point places[MOTORS] = {{0, 1, 0}, {20, 1, 0}, {-20, 0, 0}, {-20, 0, -2}};
    Yard *yard = calloc(1, sizeof *yard);
    Space *space = space_create();
    yard->crowd = (Crowd){.space = space, .gravity = 9.81f, .threads = 1};
    add_slab(space, FLOOR, (Point){0}, 50, glms_vec3_zero());
    add_slab(space, CEILING, (Point){0, 4.2, 0}, 5, glms_vec3_zero());
    add_slab(space, LIFT, places[0], 3, vec3_of(0, 2, 0));
    add_slab(space, FERRY, places[1], 3, glms_vec3_zero());
    MotorShape shape = motor_upright_shape(0.35f, 1.8f);
    for (int i = 0; i < MOTORS; i++) {
        motor_init(&yard->motors[i], (CharacterId)i + 1, places[i], 0, &shape);
        assert_true(crowd_add(&yard->crowd, &yard->motors[i]));
    }
    step_all(yard);
    return yard;
}

static void yard_destroy(Yard *yard) {
    crowd_free(&yard->crowd);
    memory_free(yard->crowd.motors.items);
    space_destroy(yard->crowd.space);
    free(yard);
}

static void a_motor_stepped_alone_goes_as_it_does_with_the_rest(void **state) {
    (void)state;
    Yard *whole = yard_create(), *part = yard_create();
    whole->motors[0].intent = part->motors[0].intent = (MotorIntent){.y = 0.3f, .steer = 90};
    for (int tick = 0; tick < 90; tick++) {
        step_all(whole);
        step_one(part, part->motors, LIFT);
        assert_true(records_equal(motor_state_fields, whole->motors, part->motors));
        assert_true(records_equal(body_fields, space_find(whole->crowd.space, LIFT),
                                  space_find(part->crowd.space, LIFT)));
    }
    assert_true(part->motors[0].crushed);
    yard_destroy(whole);
    yard_destroy(part);
}

static void the_rest_are_obstacles_that_do_not_change(void **state) {
    (void)state;
    Yard *yard = yard_create();
    Space *space = yard->crowd.space;
    Body ferry = *space_find(space, FERRY), lift = *space_find(space, LIFT);
    ferry.pose.position.x += 1;
    assert_int_equal(crowd_update_body(&yard->crowd, &ferry), GAIT_OK);
    yard->motors[2].intent.y = yard->motors[3].intent.y = 1;
    Motor obstacle = yard->motors[3];
    for (int tick = 0; tick < 60; tick++) {
        step_one(yard, &yard->motors[2], 0);
        step_one(yard, &yard->motors[1], 0);
    }
    assert_near(yard->motors[2].position.z, -2 + 0.705, 1e-3);
    assert_near(yard->motors[1].position.x, 20, 0);
    assert_true(records_equal(motor_state_fields, &obstacle, &yard->motors[3]));
    assert_true(records_equal(body_fields, &ferry, space_find(space, FERRY)));
    assert_true(records_equal(body_fields, &lift, space_find(space, LIFT)));
    step_all(yard);
    assert_near(yard->motors[1].position.x, 21, 1e-5);
    yard_destroy(yard);
}

static void a_replaced_motor_is_found_where_it_was_and_repeats_its_moves(void **state) {
    (void)state;
    Yard *yard = yard_create();
    Motor *live = &yard->motors[2];
    live->intent = (MotorIntent){.x = 0.2f, .y = 1};
    Motor saved = *live;
    assert_true(motor_restored(&saved));
    for (int tick = 0; tick < 90; tick++) step_one(yard, live, 0);
    Motor first = *live;
    crowd_replace(live, &saved);
    Hit hit;
    Capsule ball = {{{0, 1, 0}}, {{0, 1, 0}}, 0.1f};
    assert_int_equal(crowd_overlap(&yard->crowd, first.position, ball, 0, &hit, 1), 0);
    assert_int_equal(crowd_overlap(&yard->crowd, saved.position, ball, 0, &hit, 1), 1);
    for (int tick = 0; tick < 90; tick++) step_one(yard, live, 0);
    assert_true(records_equal(motor_state_fields, &first, live));
    yard_destroy(yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_motor_stepped_alone_goes_as_it_does_with_the_rest),
        cmocka_unit_test(the_rest_are_obstacles_that_do_not_change),
        cmocka_unit_test(a_replaced_motor_is_found_where_it_was_and_repeats_its_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
