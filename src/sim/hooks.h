/* How the simulation reaches scripts without knowing their language. A hook always returns: it
 * contains a script's failure itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Ability Ability;
typedef struct Character Character;
typedef struct Event Event;
typedef struct GaitWorld World;

typedef enum MovementCallback {
    MOVEMENT_INTENT,
    MOVEMENT_YAW,
    MOVEMENT_INPUT,
    MOVEMENT_CALLBACK_COUNT
} MovementCallback;

typedef enum AbilityCallback {
    ABILITY_CAN_START,
    ABILITY_CAN_STOP,
    ABILITY_ON_START,
    ABILITY_ON_STOP,
    ABILITY_UPDATE,
    ABILITY_WATCH,
    ABILITY_BLOCKS,
    ABILITY_STOPS,
    ABILITY_TOGGLED, /* it has started or stopped: apply or drop what it overrides */
    ABILITY_CALLBACK_COUNT
} AbilityCallback;

/* The points of a tick at which the scripting side does work of its own. */
typedef enum Stage {
    STAGE_BEGIN,  /* timers, and the scene's update */
    STAGE_LOOK,   /* cameras rotate */
    STAGE_PLACE,  /* cameras take their positions */
    STAGE_SETTLE, /* changes that waited for the end of a phase */
    STAGE_COUNT
} Stage;

/* One instance of a script. All zero is none. */
typedef struct Script {
    uint32_t callbacks;    /* a bit for each one that it has; the others cost nothing */
    int32_t code, self;    /* for the hooks to find it by */
    const void *identity;  /* likewise */
    const void *metatable; /* for the hooks to prefetch */
} Script;

static inline bool script_has(const Script *script, unsigned callback) {
    return script->callbacks >> callback & 1;
}

typedef struct Hooks {
    void *context;
    /* Passes (x, y), and writes the two results unless the callback fails. */
    void (*movement)(void *context, Character *, MovementCallback, const float axes[2],
                     float results[2]);
    /* Gives the callback's answer; a failure is false. `other` is for BLOCKS and STOPS. */
    bool (*ability)(void *context, Character *, const Ability *, AbilityCallback,
                    const Ability *other);
    void (*event)(void *context, const Event *);
    void (*stage)(void *context, Stage);
    /* A chance to prefetch for the characters whose turns follow that of the one at `index`. */
    void (*send_ahead)(const World *, size_t index);
} Hooks;
