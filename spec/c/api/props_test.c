/* Props and joints through the public headers. */
#include "fixture.h"

#include <stdlib.h>

static GaitBodyDef crate_at(GaitVec3 position) {
    GaitBodyDef def = box_at(position, VEC(1, 1, 1));
    def.mass = 20;
    return def;
}

#ifdef MOTOR_ONLY

static void a_prop_is_refused_with_the_reason(void **state) {
    FIXTURE;
    GaitBodyDef def = crate_at(VEC(5, 3, 0));
    uint64_t before = hash_of(world);
    FAILS(gait_world_can_have_props(world), GAIT_REFUSED, "gait-motor has no physics engine");
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_REFUSED, "'hosted'");
    FAILS(gait_character_start_ragdoll(world, hero), GAIT_REFUSED, "needs a rig");
    assert_true(hash_of(world) == before);
    def.hosted = true;
    FAILS(gait_body_apply_impulse(world, add_body(world, def), VEC(1, 0, 0), NULL), GAIT_BAD_VALUE,
          "is 'hosted'");
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_prop_is_refused_with_the_reason)};
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}

#else

#define WITH_PROPS                                                                                 \
    FIXTURE;                                                                                       \
    if (!getenv("CI") && gait_world_can_have_props(world)) skip()

static GaitValue body_property(GaitWorld *world, GaitBodyId body, const char *name) {
    GaitValue value;
    OK(gait_body_get(world, body, name, &value));
    return value;
}

static void a_prop_falls_reports_its_landing_and_takes_an_impulse(void **state) {
    WITH_PROPS;
    GaitBodyId crate = add_body(world, crate_at(VEC(5, 2.5, 0)));
    for (int tick = 0; tick < 60 && !event_named(world, "contact"); tick++) step(world, 1);
    const GaitEvent *landing = event_named(world, "contact");
    assert_non_null(landing);
    assert_true(landing->body == crate && !landing->character && landing->argument_count == 4);
    assert_int_equal(landing->arguments[0].handle.id, f->floor);
    assert_near(landing->arguments[1].number, 6.3, 0.2);
    assert_vec_near(landing->arguments[3].vec, 0, 1, 0, 1e-4);
    step(world, 90);
    assert_true(body_property(world, crate, "sleeping").boolean);
    assert_vec_near(body_property(world, crate, "position").vec, 5, 0.5, 0, 0.01);
    OK(gait_body_apply_impulse(world, crate, VEC(0, 100, 0), NULL));
    assert_vec_near(body_property(world, crate, "velocity").vec, 0, 5, 0, 1e-6);
    OK(gait_body_apply_impulse(world, crate, VEC(0, 0, -1), &VEC(6, 0.5, 0)));
    assert_true(body_property(world, crate, "angular_velocity").vec.y > 10);
    FAILS(gait_body_apply_impulse(world, f->floor, VEC(1, 0, 0), NULL), GAIT_BAD_VALUE,
          "no 'mass'");
    FAILS(gait_body_apply_impulse(world, crate, VEC(NAN, 0, 0), NULL), GAIT_BAD_VALUE, "impulse");
}

static void joints_are_made_listed_changed_and_removed(void **state) {
    WITH_PROPS;
    GaitBodyId joints[3], listed[3], props[3];
    for (GaitJointKind kind = GAIT_HINGE; kind <= GAIT_ROPE; kind++) {
        GaitJointDef def = gait_joint_def_default(kind);
        def.body_point = VEC(5 + 3 * kind, 4, 0);
        def.point = VEC(5 + 3 * kind, 6, 0);
        def.body = props[kind] = add_body(world, crate_at(def.body_point));
        def.spring = kind == GAIT_ROPE ? 0 : 1;
        def.target = 2;
        OK(gait_world_add_joint(world, &def, &joints[kind]));
    }
    assert_int_equal(gait_world_joints(world, listed, 3), 3);
    assert_memory_equal(listed, joints, sizeof joints);
    assert_int_equal(gait_world_bodies(world, NULL, 0), 4);
    OK(gait_body_set(world, joints[GAIT_ROPE], "length", gait_number(3)));
    step(world, 180);
    assert_near(body_property(world, joints[GAIT_HINGE], "angle").number, 2, 0.2);
    assert_near(body_property(world, joints[GAIT_SLIDER], "offset").number, 2, 0.01);
    GaitVec3 from, to;
    OK(gait_joint_ends(world, joints[GAIT_ROPE], &from, &to));
    assert_vec_near(from, 11, 6, 0, 0);
    assert_vec_near(to, 11, 3, 0, 0.01);

    OK(gait_world_remove_body(world, joints[GAIT_ROPE]));
    OK(gait_world_remove_body(world, props[GAIT_HINGE]));
    assert_int_equal(gait_world_joints(world, NULL, 0), 1);
    FAILS(gait_joint_ends(world, joints[GAIT_HINGE], NULL, NULL), GAIT_STALE, "no such joint");
    GaitJointDef def = gait_joint_def_default(GAIT_HINGE);
    def.body = props[GAIT_HINGE];
    FAILS(gait_world_add_joint(world, &def, NULL), GAIT_STALE, "has been removed");
    def.kind = (GaitJointKind)3;
    FAILS(gait_world_add_joint(world, &def, NULL), GAIT_BAD_VALUE, "'kind'");
}

static void a_hosted_body_pushes_a_prop(void **state) {
    WITH_PROPS;
    GaitBodyDef def = crate_at(VEC(5, 0.5, 0));
    def.hosted = true;
    GaitBodyId pusher = add_body(world, def), crate = add_body(world, crate_at(VEC(7, 0.5, 0)));
    step(world, 60);
    for (int tick = 1; tick <= 120; tick++) {
        GaitBodyMotion motion = {.position = {5 + tick / 60.0, 0.5, 0}, .rotation = UPRIGHT};
        OK(gait_body_set_motion(world, pusher, &motion));
        step(world, 1);
    }
    assert_vec_near(body_property(world, crate, "position").vec, 8, 0.5, 0, 0.02);
}

static void a_ragdoll_falls_where_it_is_pushed_and_stands_again(void **state) {
    WITH_PROPS;
    GaitCharacterDef def = gait_character_def_default();
    def.file = "humanoid", def.position = VEC(5, 0, 0);
    GaitCharacterId doll;
    GaitRagdollPart parts[2];
    GaitValue value;
    const char *side;
    size_t count;
    OK(gait_world_add_character(world, &def, &doll));
    FAILS(gait_character_push_ragdoll(world, doll, VEC(0, 0, 1), NULL), GAIT_REFUSED,
          "not a ragdoll");
    OK(gait_character_can_ragdoll(world, doll));
    OK(gait_character_start_ragdoll(world, doll));
    OK(gait_character_push_ragdoll(world, doll, VEC(0, 0, -180), NULL));
    step(world, 240);
    OK(gait_character_get(world, doll, "ragdoll", &value));
    assert_string_equal(value.string.text, "resting");
    OK(gait_character_ragdoll_parts(world, doll, parts, 2, &count));
    assert_true(count == 14 && parts[0].from.y < 0.4 && parts[1].from.z < parts[0].from.z);
    FAILS(gait_character_stop_ragdoll(world, doll, NAN, &side), GAIT_BAD_VALUE, "'fade'");
    OK(gait_character_stop_ragdoll(world, doll, 0.3, &side));
    assert_string_equal(side, "front");
    OK(gait_character_ragdoll_parts(world, doll, NULL, 0, &count));
    assert_int_equal(count, 0);
}

static void there_is_room_for_only_so_many(void **state) {
    (void)state;
    GaitWorld *world;
    assert_int_equal(gait_world_create(NULL, &world), GAIT_OK);
    GaitBodyId last = 0;
    for (int row = 0; row < 250 && !gait_world_can_have_props(world); row++)
        for (int column = 0; column < 400; column++)
            last = add_body(world, crate_at(VEC(2 * row, 0, 2 * column)));
    GaitBodyDef def = crate_at(VEC(0, 9, 0));
    if (last) {
        FAILS(gait_world_add_body(world, &def, NULL), GAIT_TOO_LARGE, "room for 100000 props");
        OK(gait_world_remove_body(world, last));
        add_body(world, def);
    }
    gait_world_destroy(world);
    if (!last) skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_prop_falls_reports_its_landing_and_takes_an_impulse),
        WORLD_TEST(joints_are_made_listed_changed_and_removed),
        WORLD_TEST(a_ragdoll_falls_where_it_is_pushed_and_stands_again),
        WORLD_TEST(a_hosted_body_pushes_a_prop)};
    const struct CMUnitTest alone[] = {cmocka_unit_test(there_is_room_for_only_so_many)};
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL) +
           cmocka_run_group_tests(alone, NULL, NULL);
}

#endif
