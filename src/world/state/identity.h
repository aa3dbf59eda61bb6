#pragma once

#include <stdint.h>

/* What tells a body, a character or a camera from another that had the same id before a restore. */
typedef struct Identity {
    uint64_t generation;
    int32_t handle; /* the scripting side's; 0 until it needs one */
} Identity;
