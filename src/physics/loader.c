#include "physics/loader.h"

#include "platform/module.h"
#include "platform/thread.h"

#include <stdatomic.h>

#define MODULE "gait-jolt.so"
#define TEXT_OF(name) #name
#define EXPANDED_TEXT_OF(name) TEXT_OF(name)

static const Solver *load(Text *error) {
#ifdef GAIT_JOLT_NEEDS_AVX2
    /* Even loading it would run such instructions. */
    if (!__builtin_cpu_supports("avx2")) {
        text_add(error, "this build's Jolt needs AVX2, which the processor lacks; build Gait with "
                        "Jolt's source");
        return NULL;
    }
#endif
    char path[FILE_PATH_MAX];
    const char *reason = MODULE " is not beside Gait's library";
    SolverStart *start = NULL;
    if (module_find(MODULE, path))
        start = (SolverStart *)module_load(path, EXPANDED_TEXT_OF(SOLVER_START), &reason);
    const Solver *solver = start ? start() : NULL;
    if (!solver) text_add(error, "%s", start ? MODULE " was built for another Jolt" : reason);
    return solver;
}

const Solver *solver_load(Text *error) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    static const Solver *loaded;
    while (atomic_flag_test_and_set(&is_busy)) thread_yield();
    if (!loaded) loaded = load(error);
    const Solver *solver = loaded;
    atomic_flag_clear(&is_busy);
    return solver;
}
