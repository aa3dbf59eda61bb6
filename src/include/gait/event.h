/* What has happened to characters and props. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitEvent {
    const char *name;          /* "grounded", "trigger_enter", an animation's, a script's, ... */
    GaitCharacterId character; /* zero for a prop's event */
    GaitBodyId body;           /* the trigger, of a character's event; the prop, of a prop's */
    const char *ability;       /* of "ability_active" and "ability_phase"; otherwise NULL */
    bool is;                   /* of "grounded", "crushed", "dead" and "ability_active" */
    int64_t tick;              /* the world's, when it was sent */
    /* As a script's handler receives them. An argument that is not plain data becomes false. */
    const GaitValue *arguments;
    size_t argument_count;
} GaitEvent;

/* The events of the last tick, and those sent between it and the tick before, in order. The list
 * and all that it points to are valid until the next tick ends. Each `ability`, and each of the
 * first 4,096 different names, lasts as long as the world. */
GAIT_API const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count);

/* The character's scripts and the scene receive the event immediately. gait_world_events lists it
 * with the next tick's events. */
GAIT_API GaitStatus gait_character_emit(GaitWorld *world, GaitCharacterId character,
                                        const char *event, const GaitValue *arguments,
                                        size_t count);

#ifdef __cplusplus
}
#endif
