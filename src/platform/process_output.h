/* What the two halves of process.h share. */
#pragma once

#include "platform/memory.h"
#include "platform/process.h"

#include <stdbool.h>

#define PROCESS_CHUNK 65536 /* bytes in one read or write */

/* Makes room for one more chunk, and for the zero after it. */
static inline bool process_output_reserve(ProcessOutput *output) {
    if (output->capacity - output->size > PROCESS_CHUNK) return true;
    size_t capacity = 2 * (output->size + PROCESS_CHUNK);
    unsigned char *bytes = capacity > output->size ? memory_realloc(output->bytes, capacity) : NULL;
    if (!bytes) return false;
    bytes[output->size] = 0;
    output->bytes = bytes;
    output->capacity = capacity;
    return true;
}
