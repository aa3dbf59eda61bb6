#include "files.h"
#include "gait/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Fixture {
    GaitWorld *world;
    GaitBodyId floor;
    GaitCharacterId hero;
} Fixture;

static Fixture on_a_floor(void) {
    Fixture made;
    GaitWorldDef settings = gait_world_def_default();
    GaitBodyDef floor = gait_body_def_default();
    GaitCharacterDef hero = gait_character_def_default();
    floor.size = (GaitVec3){40, 1, 40};
    floor.position.y = -0.5;
    floor.moving = true;
    assert_int_equal(gait_world_create(&settings, &made.world), GAIT_OK);
    assert_int_equal(gait_world_add_body(made.world, &floor, &made.floor), GAIT_OK);
    assert_int_equal(gait_world_add_character(made.world, &hero, &made.hero), GAIT_OK);
    return made;
}

static uint64_t hash_after(GaitWorld *world, int ticks) {
    GaitSnapshot snapshot;
    for (int i = 0; i < ticks; i++) assert_int_equal(gait_world_step(world), GAIT_OK);
    assert_int_equal(gait_world_snapshot(world, &snapshot), GAIT_OK);
    uint64_t hash = snapshot.hash;
    gait_snapshot_free(&snapshot);
    return hash;
}

static void a_character_walks_at_its_speed_on_a_floor_that_carries_it(void **state) {
    (void)state;
    Fixture f = on_a_floor();
    GaitCharacterState hero;
    hash_after(f.world, 1);
    assert_int_equal(
        gait_body_set_velocity(f.world, f.floor, (GaitVec3){0, 0, 1}, (GaitVec3){0, 0, 0}),
        GAIT_OK);
    assert_int_equal(gait_character_set_param(f.world, f.hero, "acceleration", INFINITY), GAIT_OK);
    assert_int_equal(gait_character_set_param(f.world, f.hero, "speed", 3), GAIT_OK);
    assert_int_equal(gait_character_set_yaw(f.world, f.hero, 90), GAIT_OK);
    assert_int_equal(gait_character_set_action(f.world, f.hero, "forward", 1), GAIT_OK);
    hash_after(f.world, 60);
    assert_int_equal(gait_character_state(f.world, f.hero, &hero), GAIT_OK);
    assert_near(hero.position.x, 3, 1e-3);
    assert_near(hero.position.z, 1, 1e-3);
    assert_int_equal(hero.ground_body, f.floor);
    gait_world_destroy(f.world);
}

static void rays_and_capsules_find_the_floor(void **state) {
    (void)state;
    Fixture f = on_a_floor();
    GaitCastDef cast = gait_cast_def_default();
    GaitHit hit;
    cast.origin = (GaitVec3){5, 3, 0};
    assert_int_equal(gait_world_cast(f.world, &cast, &hit), GAIT_OK);
    assert_near(hit.distance, 3, 1e-5);
    assert_near(hit.normal.y, 1, 1e-6);
    assert_int_equal(hit.body, f.floor);
    cast.radius = 0.5;
    assert_int_equal(gait_world_cast(f.world, &cast, &hit), GAIT_OK);
    assert_near(hit.distance, 2.5, 1e-3);
    cast.distance = 2;
    assert_int_equal(gait_world_cast(f.world, &cast, &hit), GAIT_OK);
    assert_false(hit.found);
    cast.direction.y = 0;
    assert_int_equal(gait_world_cast(f.world, &cast, &hit), GAIT_BAD_VALUE);
    gait_world_destroy(f.world);
}

static void a_call_that_fails_changes_nothing(void **state) {
    (void)state;
    Fixture f = on_a_floor();
    uint64_t before = hash_after(f.world, 1);
    GaitBodyDef flat = gait_body_def_default();
    flat.size.y = 0;
    flat.layer = "ice";
    assert_int_equal(gait_world_add_body(f.world, &flat, NULL), GAIT_BAD_VALUE);
    flat.shape = GAIT_MESH;
    flat.vertex_count = flat.triangle_count = 3;
    assert_int_equal(gait_world_add_body(f.world, &flat, NULL), GAIT_BAD_VALUE);
    assert_int_equal(gait_character_set_action(f.world, f.hero, "forward", NAN), GAIT_BAD_VALUE);
    assert_int_equal(gait_character_set_action(f.world, f.hero, "fly", 1), GAIT_UNKNOWN_NAME);
    assert_int_equal(gait_character_set_param(f.world, f.hero, "speed", -1), GAIT_BAD_VALUE);
    assert_int_equal(gait_character_teleport(f.world, f.hero, (GaitVec3){INFINITY, 0, 0}),
                     GAIT_BAD_VALUE);
    assert_int_equal(gait_character_set_yaw(f.world, f.hero + 1, 0), GAIT_STALE);
    assert_int_equal(gait_world_restore(f.world, "nonsense", 8), GAIT_BAD_DATA);
    assert_true(hash_after(f.world, 0) == before);
    gait_world_destroy(f.world);
}

static void a_restore_brings_back_what_was_removed_and_replays_alike(void **state) {
    (void)state;
    Fixture f = on_a_floor();
    GaitSnapshot start;
    assert_int_equal(gait_character_impulse(f.world, f.hero, (GaitVec3){1, 5, 0}), GAIT_OK);
    assert_int_equal(gait_world_snapshot(f.world, &start), GAIT_OK);
    uint64_t expected = hash_after(f.world, 90);
    assert_int_equal(gait_world_remove_character(f.world, f.hero), GAIT_OK);
    assert_int_equal(gait_world_remove_body(f.world, f.floor), GAIT_OK);
    assert_int_equal(gait_world_remove_character(f.world, f.hero), GAIT_STALE);
    assert_int_equal(gait_world_restore(f.world, start.bytes, start.size), GAIT_OK);
    assert_true(hash_after(f.world, 90) == expected);
    gait_snapshot_free(&start);
    gait_world_destroy(f.world);
}

static bool started(const GaitWorld *world, GaitCharacterId character, const char *ability) {
    size_t count;
    const GaitEvent *events = gait_world_events(world, &count);
    for (const GaitEvent *event = events; event && event < events + count; event++)
        if (event->character == character && event->is && event->ability &&
            strcmp(event->ability, ability) == 0)
            return true;
    return false;
}

static void a_scene_runs_its_scripts_and_reports_their_events(void **state) {
    (void)state;
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("playground", &settings, &scene), GAIT_OK);
    GaitWorld *world = gait_scene_world(scene);
    GaitCharacterId player = gait_world_find_character(gait_scene_world(scene), NULL);
    assert_int_not_equal(player, 0);
    assert_int_equal(gait_world_find_character(gait_scene_world(scene), "no one"), 0);
    for (int tick = 0; tick < 30; tick++)
        assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    assert_int_equal(gait_world_feed(gait_scene_world(scene), "key:space", 1, 1), GAIT_OK);
    assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    assert_true(started(world, player, "jump"));
    assert_int_equal(gait_world_reload(gait_scene_world(scene)), GAIT_OK);
    assert_int_equal(gait_world_feed(gait_scene_world(scene), "key:spaec", 1, 1),
                     GAIT_UNKNOWN_NAME);
    assert_non_null(strstr(gait_scene_error(scene), "key:space"));
    gait_scene_close(scene);
}

static void a_scene_takes_the_programs_mesh_and_gives_poses(void **state) {
    (void)state;
    static const float corners[] = {-9, 50, -9, 0, 50, 9, 9, 50, -9};
    static const uint32_t triangle[] = {0, 1, 2};
    GaitScene *scene;
    GaitBodyId deck;
    GaitCharacterState hero;
    GaitJoint joints[64];
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("playground", &settings, &scene), GAIT_OK);
    GaitCharacterId player = gait_world_find_character(gait_scene_world(scene), NULL);
    GaitBodyDef mesh = gait_body_def_default();
    mesh.shape = GAIT_MESH;
    mesh.vertices = corners, mesh.vertex_count = 2, mesh.indices = triangle,
    mesh.triangle_count = 1;
    assert_int_equal(gait_world_add_body(gait_scene_world(scene), &mesh, &deck), GAIT_BAD_VALUE);
    mesh.vertex_count = 3;
    assert_int_equal(gait_world_add_body(gait_scene_world(scene), &mesh, &deck), GAIT_OK);
    assert_int_equal(gait_character_teleport(gait_scene_world(scene), player, (GaitVec3){0, 50, 0}),
                     GAIT_OK);
    for (int tick = 0; tick < 60; tick++)
        assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    assert_int_equal(gait_character_state(gait_scene_world(scene), player, &hero), GAIT_OK);
    assert_int_equal(hero.ground_body, deck);

    size_t count = gait_character_pose(gait_scene_world(scene), player, joints, 64), head = 0;
    assert_in_range(count, 10, 64);
    while (head < count - 1 && strcmp(joints[head].name, "head") != 0) head++;
    assert_near(joints[head].matrix[13], 1.55, 0.15);
    gait_scene_close(scene);
}

static void a_scene_loads_the_mods_of_its_project(void **state) {
    (void)state;
    mkdir("mods", 0700);
    mkdir("mods/moon", 0700);
    write_text("mods/moon/mod.json", "{'name':'moon','version':'1.0.0'}");
    write_text("mods/moon/mod.lua", "error 'the moon has risen'");
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("playground", &settings, &scene), GAIT_SCRIPT);
    if (!strstr(gait_scene_error(scene), "has risen")) fail_msg("%s", gait_scene_error(scene));
    gait_scene_close(scene);
    remove("mods/moon/mod.lua");
    remove("mods/moon/mod.json");
    remove("mods/moon");
}

static void a_missing_scene_is_named(void **state) {
    (void)state;
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("nowhere/yard.lua", &settings, &scene), GAIT_SCRIPT);
    assert_string_equal(gait_scene_error(scene), "nowhere/yard.lua: no such file");
    assert_null(gait_scene_world(scene));
    gait_scene_close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_walks_at_its_speed_on_a_floor_that_carries_it),
        cmocka_unit_test(rays_and_capsules_find_the_floor),
        cmocka_unit_test(a_call_that_fails_changes_nothing),
        cmocka_unit_test(a_restore_brings_back_what_was_removed_and_replays_alike),
        cmocka_unit_test(a_scene_runs_its_scripts_and_reports_their_events),
        cmocka_unit_test(a_scene_takes_the_programs_mesh_and_gives_poses),
        cmocka_unit_test(a_scene_loads_the_mods_of_its_project),
        cmocka_unit_test(a_missing_scene_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
