/* Facts about a character that an ability can declare as preconditions, so that C tests them and
 * its script is not called until they hold. */
#pragma once

#include "sim/hooks.h"

typedef enum Condition {
    CONDITION_GROUNDED,
    CONDITION_AIRBORNE,
    CONDITION_MOVING,
    CONDITION_STILL,
    CONDITION_RISING,
    CONDITION_FALLING,
    CONDITION_SLIDING,
    CONDITION_TOUCHING_WALL,
    CONDITION_CRUSHED,
    CONDITION_DEAD,
    CONDITION_SPEEDING_UP,
    CONDITION_SLOWING,
    CONDITION_REVERSING,
    CONDITION_COUNT
} Condition;

typedef struct ConditionInfo {
    const char *name;
    const char *unmet; /* the reason given while it does not hold */
} ConditionInfo;

extern const ConditionInfo condition_info[CONDITION_COUNT];

/* Of a mask of conditions, those that hold. */
uint32_t conditions_of(const Character *character, uint32_t wanted);
