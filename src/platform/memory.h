/* All of Gait's memory comes from here, and so from the host's allocator if it has set one. Each
 * returns NULL when memory runs out, and never for a size of 0. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As their namesakes in the C library. */
void *memory_alloc(size_t size);
void *memory_calloc(size_t count, size_t size);
void *memory_realloc(void *block, size_t size);
void *memory_realloc_array(void *block, size_t count, size_t size);
char *memory_strdup(const char *text);
void memory_free(void *block);

/* `alignment` is a power of two. Only memory_free_aligned can free the block. */
void *memory_alloc_aligned(size_t alignment, size_t size);
void memory_free_aligned(void *block);

#ifdef __cplusplus
}
#endif
