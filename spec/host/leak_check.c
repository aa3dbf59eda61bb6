/* Loaded into the programs of a build with AddressSanitizer, so that it judges Gait alone. */
#include "gait/types.h"

#include <stdlib.h>

/* What a graphics driver keeps in its globals would look leaked once it had been unloaded. */
GAIT_API int dlclose(void *library) {
    (void)library;
    return 0;
}

/* `dev` preloads the sanitiser into stock Lua. The programs that a spec starts must not get it. */
__attribute__((constructor)) static void stop_preloading(void) { unsetenv("LD_PRELOAD"); }
