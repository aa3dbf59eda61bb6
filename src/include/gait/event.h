/* What has happened to characters. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitEvent {
    const char *name; /* "grounded", "trigger_enter", an animation's, a script's, ... */
    GaitCharacterId character;
    GaitBodyId body;     /* of a trigger's event */
    const char *ability; /* of "ability_active"; otherwise NULL */
    bool is;             /* of "grounded", "crushed", "dead" and "ability_active" */
    int64_t tick;        /* the world's, when it was sent */
    /* As a script's handler gets them. What is not plain data is false. */
    const GaitValue *arguments;
    size_t argument_count;
} GaitEvent;

/* What happened on the last tick, and before it since the tick before, in order. The list and all
 * that it points to last until the next tick ends. Each `ability`, and each of the first 4,096
 * different names, lasts as long as the world. */
GAIT_API const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count);

/* The character's scripts and the scene hear it at once. It is listed with the next tick's. */
GAIT_API GaitStatus gait_character_emit(GaitWorld *world, GaitCharacterId character,
                                        const char *event, const GaitValue *arguments,
                                        size_t count);

#ifdef __cplusplus
}
#endif
