/* A character's abilities, each by its name in the list. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* GAIT_REFUSED: it may not start, or stop, now; gait_world_error has the reason. */
GAIT_API GaitStatus gait_character_start(GaitWorld *world, GaitCharacterId character,
                                         const char *ability);
GAIT_API GaitStatus gait_character_stop(GaitWorld *world, GaitCharacterId character,
                                        const char *ability);

#ifdef __cplusplus
}
#endif
