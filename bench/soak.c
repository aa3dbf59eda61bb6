/* Runs seeded trials of the motor on every core, in random yards and in the model files given. */
#include "platform/jobs.h"
#include "platform/thread.h"
#include "proof/level.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LEVELS 32
#define MAX_LINES_PER_FAULT 8

static const char usage[] =
    "Usage: ./dev bench soak [--ticks N] [--seed N] [--without NAME]... [--replay] [MODEL...]\n\n"
    "  --ticks N       character-ticks to run (default 1e8): half in yards, half shared by the "
    "models\n"
    "  --seed N        the first seed (default 0)\n"
    "  --without NAME  leave out shapes, resizing, one-way or pushing, or all of them\n"
    "  --replay        run that seed alone, in the one model if any is given, and print a Lua "
    "scene\n";

typedef struct Soak {
    uint64_t first_seed, trials;
    unsigned features;
    bool replay;
    size_t level_count;
    Level levels[MAX_LEVELS];
    Verdict totals[MAX_LEVELS + 1]; /* yards first */
    uint64_t faults[FAULT_COUNT];
    Monitor monitor; /* of the totals */
} Soak;

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value < 1e15)) return false;
    *count = (uint64_t)value;
    return true;
}

static bool leave_out(Soak *soak, const char *name) {
    unsigned named = strcmp(name, "all") == 0 ? ALL_FEATURES : 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (strcmp(name, feature_names[i]) == 0) named = 1u << i;
    soak->features &= ~named;
    return named;
}

static bool read_options(Soak *soak, int argc, char **argv) {
    static const struct option options[] = {{"ticks", required_argument, NULL, 't'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"without", required_argument, NULL, 'w'},
                                            {"replay", no_argument, NULL, 'r'},
                                            {0}};
    const uint64_t per_trial = (uint64_t)TRIAL_ACTORS * TRIAL_TICKS;
    uint64_t ticks = 100000000;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        soak->replay |= option == 'r';
        if (option == '?' || (option == 'w' && !leave_out(soak, optarg)) ||
            (option == 't' && !read_count(optarg, &ticks)) ||
            (option == 's' && !read_count(optarg, &soak->first_seed)))
            return false;
    }
    soak->trials = (ticks + per_trial - 1) / per_trial;
    return argc - optind <= (soak->replay ? 1 : MAX_LEVELS);
}

static void run_range(void *context, int worker, size_t first, size_t end) {
    (void)worker;
    Soak *soak = context;
    for (uint64_t seed = soak->first_seed + first; seed < soak->first_seed + end; seed++) {
        size_t place = soak->level_count && seed % 2 ? 1 + seed / 2 % soak->level_count : 0;
        const Level *level = place ? &soak->levels[place - 1] : NULL;
        Verdict verdict = trial_run(seed, soak->features, level, NULL);
        monitor_lock(&soak->monitor);
        verdict_add(&soak->totals[place], &verdict);
        if (++soak->faults[verdict.fault] <= MAX_LINES_PER_FAULT && verdict.fault)
            verdict_print(stderr, seed, level, &verdict);
        monitor_unlock(&soak->monitor);
    }
}

static void run_trials(Soak *soak) {
    Jobs jobs = {0};
    monitor_init(&soak->monitor);
    jobs_for_each(&jobs, thread_processor_count(), soak->trials, 1, run_range, soak);
    monitor_destroy(&soak->monitor);
    jobs_free(&jobs);
}

static void print_totals(const Soak *soak) {
    puts("| world | character-ticks | grounded | at rest | blocked | crushed | bodies waiting | "
         "on one-way | drops | resizes | deepest overlap |");
    puts("| --- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: |");
    for (size_t i = 0; i <= soak->level_count; i++) {
        const Verdict *total = &soak->totals[i];
        printf("| %s | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %" PRIu64
               " | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %.2f mm |\n",
               i ? soak->levels[i - 1].path : "random yards", total->character_ticks,
               total->grounded_ticks, total->resting_ticks, total->blocked_ticks,
               total->crushed_ticks, total->waiting_ticks, total->one_way_ticks, total->drops,
               total->resizes, total->deepest * 1000);
    }
    printf("\n| fault | trials, of %" PRIu64 " |\n| --- | --: |\n", soak->trials);
    for (int fault = FAULT_NONE + 1; fault < FAULT_COUNT; fault++)
        printf("| %s | %" PRIu64 " |\n", fault_names[fault], soak->faults[fault]);
}

static bool run(Soak *soak) {
    if (!soak->replay) {
        run_trials(soak);
        print_totals(soak);
        return soak->faults[FAULT_NONE] == soak->trials;
    }
    const Level *level = soak->level_count ? soak->levels : NULL;
    Verdict verdict = trial_run(soak->first_seed, soak->features, level, stdout);
    if (verdict.fault) verdict_print(stderr, soak->first_seed, level, &verdict);
    return !verdict.fault;
}

int main(int argc, char **argv) {
    Soak soak = {.features = ALL_FEATURES};
    if (!read_options(&soak, argc, argv)) {
        fputs(usage, stderr);
        return 2;
    }
    while (optind < argc && level_load(&soak.levels[soak.level_count], argv[optind])) {
        soak.level_count++;
        optind++;
    }
    bool passed = optind == argc && run(&soak);
    for (size_t i = 0; i < soak.level_count; i++) level_free(&soak.levels[i]);
    return passed ? 0 : 1;
}
