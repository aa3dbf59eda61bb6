#include "proof/trial.h"
#include "test.h"

#define SEEDS 60

static void no_character_breaks_a_rule_in_random_heaps(void **state) {
    (void)state;
    Verdict total = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Verdict verdict = trial_run(seed, NULL, NULL);
        if (verdict.fault) {
            trial_run(seed, NULL, stdout);
            verdict_print(stdout, seed, NULL, &verdict);
            fail();
        }
        verdict_add(&total, &verdict);
    }
    /* The trials must reach the situations that the rules are about. */
    assert_true(total.grounded_ticks > total.character_ticks / 3);
    assert_true(total.resting_ticks > 1000 && total.blocked_ticks > 1000 &&
                total.crushed_ticks > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_character_breaks_a_rule_in_random_heaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
