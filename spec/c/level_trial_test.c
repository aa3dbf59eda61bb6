/* Trials in third-party levels, from the folder that GAIT_TEST_ASSETS names. */
#include "proof/level.h"
#include "test.h"

#include <stdlib.h>
#include <unistd.h>

#define SKIPPED 77

static void no_character_breaks_a_rule_in_rare_situations(void **state) {
    (void)state;
    static const struct {
        const char *path;
        uint64_t seed;
    } trials[] = {
        /* A long body that is wedged by its belly. */
        {"levels/dungeon.obj", 7009481},
        /* A slope at the limit, which turns a move back though the way is open. */
        {"levels/dungeon.obj", 13000617},
        /* A long body that walks off onto a steep face, and slides back. */
        {"levels/undulating.obj", 8002469},
        /* A slow walk along a groove. */
        {"levels/truck_town/town_model.gltf", 8002719},
        /* Other narrow places in that town. */
        {"levels/truck_town/town_model.gltf", 2003535},
        {"levels/truck_town/town_model.gltf", 4005055},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        Level level;
        assert_true(level_load(&level, trials[i].path));
        Verdict verdict = trial_run(trials[i].seed, ALL_FEATURES, &level, NULL);
        if (verdict.fault) verdict_print(stdout, trials[i].seed, &level, &verdict);
        level_free(&level);
        assert_false(verdict.fault);
    }
}

int main(void) {
    const char *assets = getenv("GAIT_TEST_ASSETS");
    if (!assets || !*assets) return SKIPPED;
    if (chdir(assets) != 0) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_character_breaks_a_rule_in_rare_situations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
