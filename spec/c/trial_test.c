#include "proof/trial.h"
#include "test.h"

#define SEEDS 60

static Verdict passed_trial(uint64_t seed, unsigned features) {
    Verdict verdict = trial_run(seed, features, NULL, NULL);
    if (verdict.fault) {
        trial_run(seed, features, NULL, stdout);
        verdict_print(stdout, seed, NULL, &verdict);
        fail();
    }
    return verdict;
}

static void no_character_breaks_a_rule_in_random_yards(void **state) {
    (void)state;
    Verdict total = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Verdict verdict = passed_trial(seed, ALL_FEATURES);
        verdict_add(&total, &verdict);
    }
    /* The trials must reach the situations that the rules are about. */
    assert_true(total.grounded_ticks > total.character_ticks / 3);
    assert_true(total.resting_ticks > 1000 && total.blocked_ticks > 1000 &&
                total.crushed_ticks > 0 && total.waiting_ticks > 0);
    assert_true(total.one_way_ticks > 1000 && total.drops > 10 && total.resizes > 10);
}

static void no_character_breaks_a_rule_in_yards_with_rare_situations(void **state) {
    (void)state;
    static const uint64_t seeds[] = {
        1122,   3050, 6652,   6700, 8462, /* an open way over or under an edge */
        3342,                             /* a crushed pair that the body has left */
        4198,                             /* a crushed pair whose axes cross */
        31036,                            /* a slow turn against a neighbour */
        51978,                            /* a jammed pair that presses on */
        31952,                            /* a jump into a narrowing corner */
        6498,                             /* a landing under a leaning wall */
        382,    8002, 34164,              /* a climb that ends on a steep face */
        598,    364,                      /* a slow creep into a wall */
        42076,  343,  102179,             /* a perch with no ground below it */
        10080,                            /* an edge that slopes through the height of a step */
        101197,                           /* the last of a tilt, in a pinch */
        112,    374,                      /* a ride on the body that has crushed it */
        140,    2080, 8596,               /* a step in a pinch */
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++) passed_trial(seeds[i], 0);
    passed_trial(41746, ALL_FEATURES);   /* a drift into a character that cannot be pushed */
    passed_trial(11696, ALL_FEATURES);   /* a wide walker that is asked for room from afar */
    passed_trial(51021, ALL_FEATURES);   /* a pusher that is flung away */
    passed_trial(500647, ALL_FEATURES);  /* lifted into another by a one-way body, off the ground */
    passed_trial(2005530, ALL_FEATURES); /* two substeps through the air into a corner */
    passed_trial(2006512, ALL_FEATURES); /* a long body with one leg through its one-way ground */
    passed_trial(3005384, ALL_FEATURES); /* a stop with one foot on the edge of a one-way body */
    passed_trial(3007128, ALL_FEATURES); /* carried into the crest of a one-way body */
    passed_trial(4000474, ALL_FEATURES); /* a tilt just after coming out of a one-way body */
    passed_trial(5005248, ALL_FEATURES); /* a drop with solid ground a radius below the far foot */
    passed_trial(5005826,
                 ALL_FEATURES); /* a step onto the side of a ramp, at the limit of height */
    passed_trial(5005148, ALL_FEATURES);  /* a sharp ridge beside a one-way top */
    passed_trial(8000388, ALL_FEATURES);  /* a body that grows into the skin, beside a character */
    passed_trial(8000746, ALL_FEATURES);  /* a wall that turns it back into a one-way top */
    passed_trial(8000774, ALL_FEATURES);  /* a body that grows onto one who is being crushed */
    passed_trial(11001236, ALL_FEATURES); /* squeezed against another by bodies that wait */
    passed_trial(12004454, ALL_FEATURES); /* carried and turned into another by a one-way body */
    passed_trial(12008984, ALL_FEATURES); /* a drop just after sliding off an edge */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_character_breaks_a_rule_in_random_yards),
        cmocka_unit_test(no_character_breaks_a_rule_in_yards_with_rare_situations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
