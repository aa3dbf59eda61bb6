#pragma once

#include <stdint.h>

/* Distinguishes a body, a character or a camera from another that had the same id before a restore.
 * The generation is derived from how and when it was made, so that a replay gives it the same one.
 */
typedef struct Identity {
    uint64_t generation;
    int32_t handle; /* the scripting side's; 0 until it needs one */
} Identity;
