/* The floating-point mode and locale that Gait's results depend on: round to nearest, subnormal
 * numbers kept, no traps, and "C". Only the calling thread is changed. */
#pragma once

#include <stdbool.h>

/* Around each call from a host. They nest, and the outermost leave puts back what the host had. */
void environment_enter(void);
void environment_leave(void);

/* Enters until the end of the enclosing block, which no longjmp may leave. */
#define ENVIRONMENT_SCOPE                                                                          \
    __attribute__((cleanup(environment_end_scope), unused)) const char environment_scope_ =        \
        (environment_enter(), 0)

static inline void environment_end_scope(const char *scope) {
    (void)scope;
    environment_leave();
}

/* Around each call back to the host, which then runs as it was. Resume takes what suspend gave. */
int environment_suspend(void);
void environment_resume(int depth);

bool environment_float_mode_is_standard(void);
