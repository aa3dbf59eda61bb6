/* What a build without Jolt has in place of loader.c. */
#include "physics/loader.h"

const Solver *solver_load(Text *error) {
    text_add(error, "this build of Gait has no Jolt");
    return NULL;
}
