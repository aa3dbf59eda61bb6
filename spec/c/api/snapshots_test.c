/* Snapshots of a world and of one character, and the host's own bodies beside them. */
#include "fixture.h"

#include <stdio.h>

static GaitSnapshot save(GaitWorld *world) {
    GaitSnapshot snapshot;
    OK(gait_world_snapshot(world, &snapshot));
    return snapshot;
}

static void restore(GaitWorld *world, GaitSnapshot snapshot) {
    OK(gait_world_restore(world, snapshot.bytes, snapshot.size));
    gait_snapshot_free(&snapshot);
}

/* A triangle round the Y axis. */
static GaitBodyDef deck_at(double height, bool external) {
    static const float corners[] = {-9, 0, -9, 0, 0, 9, 9, 0, -9};
    static const uint32_t triangle[] = {0, 1, 2};
    GaitBodyDef def = gait_body_def_default();
    def.shape = GAIT_MESH, def.external = external, def.position.y = height;
    def.vertices = corners, def.vertex_count = 3, def.indices = triangle, def.triangle_count = 1;
    return def;
}

static void an_external_body_is_left_out_and_left_alone(void **state) {
    FIXTURE;
    GaitSnapshot without = save(world);
    uint64_t hash = hash_of(world);
    GaitBodyId kept = add_body(world, deck_at(20, true)), gone = add_body(world, deck_at(30, true));
    GaitSnapshot with = save(world);
    assert_true(with.size == without.size && with.hash == without.hash && hash_of(world) == hash);

    GaitVec3 position;
    OK(gait_body_teleport(world, kept, VEC(0, 25, 0), UPRIGHT));
    OK(gait_world_remove_body(world, gone));
    restore(world, with);
    restore(world, without);
    OK(gait_body_pose(world, kept, &position, NULL));
    assert_true(position.y == 25);
    FAILS(gait_body_pose(world, gone, &position, NULL), GAIT_STALE, "no such body");
}

static void the_ids_of_external_bodies_never_clash_with_restored_ones(void **state) {
    FIXTURE;
    GaitSnapshot early = save(world);
    GaitBodyId first = add_body(world, deck_at(20, true)),
               own = add_body(world, deck_at(30, false));
    GaitSnapshot late = save(world);
    restore(world, early);
    GaitBodyId second = add_body(world, deck_at(40, true)), bodies[4];
    restore(world, late);
    assert_int_equal(gait_world_bodies(world, bodies, 4), 4);
    assert_memory_equal(bodies, ((GaitBodyId[]){f->floor, own, first, second}), sizeof bodies);
    assert_true(own != first && own != second && first != second);
}

static void a_character_on_an_external_body_replays_alike(void **state) {
    FIXTURE;
    GaitBodyId deck = add_body(world, deck_at(20, true));
    OK(gait_character_teleport(world, hero, VEC(0, 20, 0)));
    OK(gait_character_set_action(world, hero, "forward", 1));
    step(world, 5);
    GaitSnapshot start = save(world), again = save(world);
    step(world, 30);
    uint64_t expected = hash_of(world);
    restore(world, start);
    assert_int_equal(state_of(world, hero).ground_body, deck);
    step(world, 30);
    assert_true(hash_of(world) == expected && state_of(world, hero).ground_body == deck);

    OK(gait_world_remove_body(world, deck));
    restore(world, again);
    assert_int_equal(state_of(world, hero).ground_body, 0);
    step(world, 180);
    assert_int_equal(state_of(world, hero).ground_body, f->floor);
}

static void a_restore_that_lacks_a_mesh_says_so_and_changes_nothing(void **state) {
    FIXTURE;
    GaitWorld *other;
    OK(gait_world_create(NULL, &other));
    add_body(other, deck_at(20, false));
    GaitSnapshot saved = save(other);
    gait_world_destroy(other);
    uint64_t before = hash_of(world);
    FAILS(gait_world_restore(world, saved.bytes, saved.size), GAIT_STALE, "lacks the mesh");
    FAILS(gait_world_restore(world, saved.bytes, saved.size - 1), GAIT_BAD_DATA, "cut short");
    FAILS(gait_character_restore(world, hero, saved.bytes, saved.size), GAIT_BAD_DATA,
          "of a world");
    assert_true(hash_of(world) == before);
    gait_snapshot_free(&saved);
}

static void a_character_steps_alone_or_with_its_lift(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 4.5, 0), VEC(20, 1, 20));
    def.moving = true;
    GaitBodyId lift = add_body(world, def);
    GaitCharacterId faller = add_character(world, NULL, VEC(30, 50, 0));
    GaitSnapshot saved;
    OK(gait_character_teleport(world, hero, VEC(0, 5, 0)));
    OK(gait_character_set_action(world, hero, "forward", 1));
    OK(gait_body_set_velocity(world, lift, VEC(0, 1, 0), VEC(0, 0, 0)));
    step(world, 6);
    uint64_t before = hash_of(world);
    double height = state_of(world, faller).position.y;
    OK(gait_character_snapshot(world, hero, &saved));
    OK(gait_character_step(world, hero, 60, NULL, 0));
    assert_true(state_of(world, hero).position.z < -3);
    assert_near(state_of(world, hero).position.y, 5.1, 0.03);
    OK(gait_character_restore(world, hero, saved.bytes, saved.size));
    gait_snapshot_free(&saved);
    assert_true(hash_of(world) == before);

    GaitValue with[] = {gait_body(lift), gait_character(99)};
    FAILS(gait_character_step(world, hero, 60, with, 2), GAIT_STALE, "'with'");
    OK(gait_character_step(world, hero, 60, with, 1));
    assert_near(state_of(world, hero).position.y, 6.1, 0.03);
    assert_true(state_of(world, faller).position.y == height);
}

static void a_character_goes_on_alike_in_another_world(void **state) {
    FIXTURE;
    GaitWorld *other;
    GaitSnapshot saved;
    OK(gait_world_create(NULL, &other));
    add_body(other, box_at(VEC(0, -0.5, 0), VEC(100, 1, 100)));
    add_character(other, NULL, VEC(30, 0, 30));
    GaitCharacterId twin = add_character(other, NULL, VEC(9, 0, 9));
    OK(gait_character_set_param(world, hero, "speed", 6));
    OK(gait_character_set_action(world, hero, "horizontal", 1));
    OK(gait_character_impulse(world, hero, VEC(0, 4, 0)));
    step(world, 9);
    OK(gait_character_snapshot(world, hero, &saved));
    assert_int_equal(gait_character_restore(other, twin, saved.bytes, saved.size), GAIT_OK);
    gait_snapshot_free(&saved);
    step(world, 90);
    step(other, 90);
    GaitVec3 expected = state_of(world, hero).position;
    assert_true(expected.x > 5);
    assert_vec_near(state_of(other, twin).position, expected.x, expected.y, expected.z, 0);
    gait_world_destroy(other);
}

static GaitStatus restore_stored(GaitWorld *world, const char *name) {
    char path[4096];
    static char bytes[1 << 20];
    snprintf(path, sizeof path, "%s/%s.snapshot", STORED_FOLDER, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return gait_world_restore(world, bytes, size);
}

static void snapshots_of_the_motor_in_format_1_open_whole(void **state) {
    FIXTURE;
    const char *names[] = {"format_1/3a01573/motor", "format_1/7ac58f6/motor"};
    for (int i = 0; i < 2; i++) {
        GaitValue layer;
        OK(restore_stored(world, names[i]));
        OK(gait_body_get(world, 1, "layer", &layer));
        assert_text(layer, "ground");
        assert_near(property_of(world, 1, "radius").number, 0.25, 1e-6);
        assert_near(property_of(world, 1, "height").number, 1.5, 1e-6);
        assert_near(gait_value_number(param_of(world, 1, "motor", "speed")), 2, 0);
        assert_near(state_of(world, 1).position.z, -0.95, 0.005);
        assert_near(state_of(world, 1).velocity.z, -2, 1e-3);
        step(world, 30);
        assert_near(state_of(world, 1).position.z, -1.95, 0.005);
    }
#ifdef MOTOR_ONLY
    FAILS(restore_stored(world, "format_1/7ac58f6/adventure"), GAIT_NO_SCRIPTS, "link gait");
#endif
}

static void a_snapshot_of_the_motor_in_format_2_opens_whole(void **state) {
    FIXTURE;
    GaitValue layer;
    OK(restore_stored(world, "format_2/motor"));
    OK(gait_body_get(world, 1, "layer", &layer));
    assert_text(layer, "ground");
    assert_near(state_of(world, 1).position.z, -1.8, 1e-3);
    assert_near(state_of(world, 2).position.y, 0.705, 1e-3);
    step(world, 30);
    assert_near(state_of(world, 1).position.z, -3.8, 0.005);
    assert_near(state_of(world, 2).position.y, 1.205, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_external_body_is_left_out_and_left_alone),
        WORLD_TEST(the_ids_of_external_bodies_never_clash_with_restored_ones),
        WORLD_TEST(a_character_on_an_external_body_replays_alike),
        WORLD_TEST(a_restore_that_lacks_a_mesh_says_so_and_changes_nothing),
        WORLD_TEST(a_character_steps_alone_or_with_its_lift),
        WORLD_TEST(a_character_goes_on_alike_in_another_world),
        WORLD_TEST(snapshots_of_the_motor_in_format_1_open_whole),
        WORLD_TEST(a_snapshot_of_the_motor_in_format_2_opens_whole),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
