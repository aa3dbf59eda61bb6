/* Damages snapshots and gives them a true digest again, so that the readers behind that check are
 * what is tried. GAIT_FUZZ_SEEDS makes it longer. */
#include "gait/scene.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { TRIALS_PER_SEED = 150, HEADER = 12 };

static void damage(uint8_t *bytes, size_t size, uint64_t trial) {
    static const uint8_t likely[] = {0, 1, 2, 9, 0x7f, 0x80, 0xff};
    size_t body = size - sizeof(uint64_t);
    for (uint64_t change = 0; change <= trial % 3; change++) {
        uint64_t bits = XXH3_64bits_withSeed(&trial, sizeof trial, change);
        bytes[HEADER + (bits >> 16) % (body - HEADER)] =
            bits & 1 ? likely[(bits >> 8 & 0xff) % sizeof likely] : (uint8_t)(bits >> 8);
    }
    uint64_t digest = XXH3_64bits(bytes, body);
    memcpy(bytes + body, &digest, sizeof digest);
}

static uint64_t hash_of(GaitScene *scene) {
    GaitSnapshot snapshot;
    if (gait_world_snapshot(gait_scene_world(scene), &snapshot) != GAIT_OK)
        fail_msg("%s", gait_scene_error(scene));
    uint64_t hash = snapshot.hash;
    gait_snapshot_free(&snapshot);
    return hash;
}

/* Scripts may fail on what a snapshot has put in their state, but the library may not. */
static void step_without_library_error(GaitScene *scene, uint64_t trial) {
    for (int tick = 0; tick < 3; tick++) {
        if (gait_world_step(gait_scene_world(scene)) == GAIT_OK) continue;
        const char *error = gait_scene_error(scene);
        if (!strstr(error, " is suspended)")) fail_msg("trial %d: %s", (int)trial, error);
    }
}

static void try_forgeries(GaitScene *scene) {
    const char *seeds = getenv("GAIT_FUZZ_SEEDS");
    GaitSnapshot good;
    for (int tick = 0; tick < 30; tick++)
        assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    assert_int_equal(gait_world_snapshot(gait_scene_world(scene), &good), GAIT_OK);
    uint8_t *forged = malloc(good.size);
    uint64_t trials = TRIALS_PER_SEED * (seeds ? strtoull(seeds, NULL, 10) : 4), refused = 0;

    for (uint64_t trial = 0; trial < trials; trial++) {
        assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
        uint64_t before = hash_of(scene);
        damage(memcpy(forged, good.bytes, good.size), good.size, trial);
        if (gait_world_restore(gait_scene_world(scene), forged, good.size) == GAIT_OK) {
            step_without_library_error(scene, trial);
        } else {
            refused++;
            if (hash_of(scene) != before) fail_msg("trial %d was half applied", (int)trial);
        }
        if (gait_world_restore(gait_scene_world(scene), good.bytes, good.size) != GAIT_OK)
            fail_msg("trial %d: %s", (int)trial, gait_scene_error(scene));
        if (hash_of(scene) != good.hash) fail_msg("trial %d left the world changed", (int)trial);
    }
    assert_in_range(refused, 1, trials - 1);
    free(forged);
    gait_snapshot_free(&good);
    gait_scene_close(scene);
}

static void a_forged_snapshot_is_refused_whole_or_leaves_a_world_that_plays(void **state) {
    (void)state;
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("playground", &settings, &scene), GAIT_OK);
    assert_int_equal(gait_world_feed(gait_scene_world(scene), "key:w", 1, 1), GAIT_OK);
    try_forgeries(scene);
}

/* Most of this scene's snapshot is its props, their contacts and their joints. */
static void so_is_one_of_props_and_joints(void **state) {
    (void)state;
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open(JUMBLE_SCENE, &settings, &scene), GAIT_OK);
    if (gait_world_can_have_props(gait_scene_world(scene)) == GAIT_OK) {
        try_forgeries(scene);
        return;
    }
    gait_scene_close(scene);
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_snapshot_is_refused_whole_or_leaves_a_world_that_plays),
        cmocka_unit_test(so_is_one_of_props_and_joints)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
