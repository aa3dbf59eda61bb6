#include "platform/memory.h"

#include "gait/host.h"
#include "platform/environment.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): process-wide by contract */
static GaitAllocator host;

void gait_set_allocator(const GaitAllocator *allocator) {
    host = allocator ? *allocator : (GaitAllocator){0};
}

void *memory_realloc(void *block, size_t size) {
    if (size == 0) size = 1;
    if (!host.reallocate) return block ? realloc(block, size) : malloc(size);
    int depth = environment_suspend();
    block = host.reallocate(host.user, block, size);
    environment_resume(depth);
    return block;
}

void memory_free(void *block) {
    if (!block) return;
    if (!host.reallocate) {
        free(block);
        return;
    }
    int depth = environment_suspend();
    host.free(host.user, block);
    environment_resume(depth);
}

void *memory_alloc(size_t size) { return memory_realloc(NULL, size); }

void *memory_realloc_array(void *block, size_t count, size_t size) {
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : memory_realloc(block, bytes);
}

void *memory_calloc(size_t count, size_t size) {
    /* The C library's leaves the pages of a large block untouched. */
    if (!host.reallocate && count && size) return calloc(count, size);
    void *block = memory_realloc_array(NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

char *memory_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = memory_alloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* The address of the whole block is kept just before its aligned part. */
void *memory_alloc_aligned(size_t alignment, size_t size) {
    size_t extra = sizeof(void *) + alignment - 1;
    char *whole = size <= SIZE_MAX - extra ? memory_alloc(size + extra) : NULL;
    if (!whole) return NULL;
    char *aligned = whole + extra - ((uintptr_t)(whole + extra) & (alignment - 1));
    memcpy(aligned - sizeof whole, &whole, sizeof whole);
    return aligned;
}

void memory_free_aligned(void *block) {
    if (!block) return;
    void *whole;
    memcpy(&whole, (char *)block - sizeof whole, sizeof whole);
    memory_free(whole);
}
