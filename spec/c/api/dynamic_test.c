/* Dynamic bodies that the host owns. The engine here is a few lines: cubes that do not turn, on a
 * floor with friction, with a wall at z = WALL. */
#include "fixture.h"

#define DT (1.0 / 60)
#define GRAVITY 9.81
#define FRICTION 0.4
#define WALL (-20.0)

typedef struct Cube {
    GaitBodyId id;
    double mass, half;
    GaitBodyMotion motion;
    GaitImpulse last; /* what it was given on the last tick */
} Cube;

static Cube add_cube(GaitWorld *world, GaitVec3 center, double size, double mass) {
    GaitBodyDef def = box_at(center, VEC(size, size, size));
    def.mass = mass, def.hosted = true;
    return (Cube){add_body(world, def), mass, size / 2, .motion = {center, .rotation = UPRIGHT}};
}

static void integrate(Cube *cube) {
    GaitVec3 *p = &cube->motion.position, *v = &cube->motion.velocity;
    v->y -= GRAVITY * DT;
    double support = fmax((cube->half - p->y) / DT - v->y, 0), speed = hypot(v->x, v->z);
    double kept = speed > 0 ? fmax(1 - FRICTION * support / speed, 0) : 0;
    *v = VEC(v->x * kept, v->y + support, fmax(v->z * kept, (WALL + cube->half - p->z) / DT));
    *p = VEC(p->x + v->x * DT, p->y + v->y * DT, p->z + v->z * DT);
}

static void tick(GaitWorld *world, Cube *cube, int ticks) {
    for (int i = 0; i < ticks; i++) {
        if (!cube->motion.sleeping) integrate(cube);
        OK(gait_body_set_motion(world, cube->id, &cube->motion));
        step(world, 1);
        cube->last = (GaitImpulse){0};
        assert_true(gait_world_impulses(world, &cube->last, 1) <= 1);
        if (cube->last.wakes) cube->motion.sleeping = false;
        if (cube->motion.sleeping) continue;
        if (cube->last.held_back) OK(gait_body_pose(world, cube->id, &cube->motion.position, NULL));
        GaitVec3 *v = &cube->motion.velocity, j = cube->last.linear;
        *v = VEC(v->x + j.x / cube->mass, v->y + j.y / cube->mass, v->z + j.z / cube->mass);
    }
}

static void start_again(GaitWorld *world, GaitCharacterId hero, const Cube *cube) {
    OK(gait_world_remove_body(world, cube->id));
    OK(gait_character_teleport(world, hero, VEC(0, 0, 0)));
    step(world, 1);
}

static void pushes_a_body_further_the_lighter_it_is(void **state) {
    FIXTURE;
    const double masses[] = {1, 20, 80, 2000};
    double moved[4];
    OK(gait_character_set_action(world, hero, "forward", 1));
    for (int i = 0; i < 4; i++) {
        Cube cube = add_cube(world, VEC(0, 0.5, -2), 1, masses[i]);
        cube.motion.sleeping = true;
        for (int t = 0; t < 120; t++) {
            tick(world, &cube, 1);
            assert_true(-cube.last.linear.z <= 400 * DT * 1.0001);
        }
        moved[i] = -2 - cube.motion.position.z;
        print_message("%g kg went %.3f m\n", masses[i], moved[i]);
        start_again(world, hero, &cube);
    }
    assert_true(moved[0] > 6.5 && moved[0] > moved[1] && moved[1] > 5.5);
    assert_true(moved[2] > 0.5 && moved[2] < moved[1] / 2);
    assert_near(moved[3], 0, 1e-9);
}

static void is_stopped_by_a_body_that_a_wall_has_stopped(void **state) {
    FIXTURE;
    Cube cube = add_cube(world, VEC(0, 0.5, -2), 1, 5);
    OK(gait_character_set_action(world, hero, "forward", 1));
    tick(world, &cube, 400);
    double z = state_of(world, hero).position.z;
    assert_near(z, WALL + 1.355, 1e-3);
    tick(world, &cube, 60);
    assert_near(state_of(world, hero).position.z, z, 0);
}

static void is_knocked_further_the_heavier_a_body_is(void **state) {
    FIXTURE;
    const double masses[] = {1, 20, 2000};
    double moved[3];
    for (int i = 0; i < 3; i++) {
        Cube cube = add_cube(world, VEC(0, 0.5, -2), 1, masses[i]);
        cube.motion.velocity.z = 8;
        for (int t = 0; t < 180; t++) {
            tick(world, &cube, 1);
            assert_false(state_of(world, hero).crushed);
            assert_true(state_of(world, hero).position.z - cube.motion.position.z > 0.849);
        }
        moved[i] = state_of(world, hero).position.z;
        print_message("%g kg knocked it %.3f m\n", masses[i], moved[i]);
        start_again(world, hero, &cube);
    }
    assert_true(moved[0] < 0.01 && moved[1] > 0.05 && moved[1] < 0.5 && moved[2] > 3);
}

static void weighs_on_a_body_and_lets_it_sleep(void **state) {
    FIXTURE;
    Cube cube = add_cube(world, VEC(5, 0.5, 0), 1, 20);
    OK(gait_character_teleport(world, hero, VEC(5.25, 2, 0)));
    double total = 0;
    for (int t = 0; t < 180; t++) tick(world, &cube, 1), total -= cube.last.linear.y;
    /* It began and ended at rest, so the body has taken all that gravity gave it. */
    assert_near(total, 80 * GRAVITY * 3, 80 * GRAVITY * DT * 2);
    assert_vec_near(cube.last.linear, 0, -80 * GRAVITY * DT, 0, 1e-3);
    assert_vec_near(cube.last.angular, 0, 0, -0.25 * 80 * GRAVITY * DT, 1e-3);
    assert_false(cube.last.wakes);

    cube.motion.sleeping = true;
    tick(world, &cube, 10);
    assert_true(cube.motion.sleeping);
    OK(gait_character_impulse(world, hero, VEC(0, 5, 0)));
    tick(world, &cube, 1);
    assert_true(cube.last.wakes && cube.last.linear.y < -40);
    tick(world, &cube, 1);
    assert_int_equal(cube.last.body, 0);
}

static void rides_a_heavy_body_but_is_not_launched_by_a_light_one(void **state) {
    FIXTURE;
    const double masses[] = {2, 2000};
    double moved[2], height[2] = {0};
    for (int i = 0; i < 2; i++) {
        Cube cube = add_cube(world, VEC(5, 0.5, 0), 1, masses[i]);
        OK(gait_character_teleport(world, hero, VEC(5, 1.01, 0)));
        tick(world, &cube, 30);
        cube.motion.velocity = VEC(10, 6, 0);
        for (int t = 0; t < 60; t++) {
            tick(world, &cube, 1);
            height[i] = fmax(height[i], state_of(world, hero).position.y - 1.005);
        }
        moved[i] = state_of(world, hero).position.x - 5;
        print_message("%g kg took it %.3f m along, %.3f m up\n", masses[i], moved[i], height[i]);
        start_again(world, hero, &cube);
    }
    assert_true(fabs(moved[0]) < 0.3 && height[0] < 0.05);
    assert_true(moved[1] > 9 && height[1] > 1.5);
}

static void holds_up_a_body_that_falls_on_its_head(void **state) {
    FIXTURE;
    for (int i = 0; i < 4; i++) {
        double mass = 2 * pow(10, i);
        Cube cube = add_cube(world, VEC(0, 8, 0), 1, mass);
        cube.motion.velocity.y = -mass / 50;
        for (int t = 0; t < 240; t++) {
            tick(world, &cube, 1);
            assert_vec_near(state_of(world, hero).position, 0, 0.005, 0, 1e-3);
            assert_true(cube.motion.position.y > 2.3);
            if (mass < 80) assert_false(state_of(world, hero).crushed);
        }
        assert_near(cube.motion.position.y, 2.32, 0.01);
        assert_near(cube.last.linear.y, mass * GRAVITY * DT, mass * 1e-3);
        start_again(world, hero, &cube);
    }
}

static void drops_the_impulses_of_a_step_of_one_character(void **state) {
    FIXTURE;
    Cube cube = add_cube(world, VEC(0, 0.5, -2), 1, 20);
    tick(world, &cube, 1);
    OK(gait_character_set_action(world, hero, "forward", 1));
    OK(gait_character_step(world, hero, 60, NULL, 0));
    assert_near(state_of(world, hero).position.z, -1.145, 1e-3);
    assert_int_equal(gait_world_impulses(world, NULL, 0), 0);
    step(world, 1);
    assert_int_equal(gait_world_impulses(world, NULL, 0), 1);
}

static void has_the_mass_properties_of_its_shape_until_given_others(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 5, 0), VEC(1, 2, 3));
    def.mass = 12, def.hosted = true;
    GaitBodyId box = add_body(world, def);
    GaitMassProperties mass;
    OK(gait_body_mass_properties(world, box, &mass));
    assert_vec_near(mass.inertia, 13, 10, 5, 1e-5);
    OK(gait_body_set(world, box, "mass", gait_number(24)));
    OK(gait_body_mass_properties(world, box, &mass));
    assert_vec_near(mass.inertia, 26, 20, 10, 1e-5);

    mass.center_of_mass.y = -0.5;
    OK(gait_body_set_mass_properties(world, box, &mass));
    mass.center_of_mass.y = 0, mass.inertia.x = 0;
    FAILS(gait_body_set_mass_properties(world, box, &mass), GAIT_BAD_VALUE, "inertia");
    OK(gait_body_mass_properties(world, box, &mass));
    assert_vec_near(mass.center_of_mass, 0, -0.5, 0, 0);
}

static void refuses_what_cannot_be_dynamic(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 5, 0), VEC(1, 1, 1));
    def.hosted = true;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "made with a 'mass'");
    def.mass = NAN;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "'mass'");
    def.mass = 1, def.trigger = true;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "trigger");
    Cube cube = add_cube(world, VEC(0, 5, 0), 1, 1);
    FAILS(gait_body_set_motion(world, f->floor, &cube.motion), GAIT_BAD_VALUE, "no 'mass'");
    FAILS(gait_body_set(world, f->floor, "mass", gait_number(1)), GAIT_BAD_VALUE, "made with");
    cube.motion.velocity.x = NAN;
    FAILS(gait_body_set_motion(world, cube.id, &cube.motion), GAIT_BAD_VALUE, "velocity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(pushes_a_body_further_the_lighter_it_is),
        WORLD_TEST(is_stopped_by_a_body_that_a_wall_has_stopped),
        WORLD_TEST(is_knocked_further_the_heavier_a_body_is),
        WORLD_TEST(weighs_on_a_body_and_lets_it_sleep),
        WORLD_TEST(rides_a_heavy_body_but_is_not_launched_by_a_light_one),
        WORLD_TEST(holds_up_a_body_that_falls_on_its_head),
        WORLD_TEST(drops_the_impulses_of_a_step_of_one_character),
        WORLD_TEST(has_the_mass_properties_of_its_shape_until_given_others),
        WORLD_TEST(refuses_what_cannot_be_dynamic),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
