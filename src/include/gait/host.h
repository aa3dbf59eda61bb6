/* Hooks by which a host supplies its own allocator, job system, file system and log.
 *
 * Every hook is called in the floating-point mode and locale that the host had when it called Gait.
 * A hook must not call Gait, except to run the jobs that it is given. */
#pragma once

#include "gait/types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both may be called from any thread that runs Gait's code, at the same time. */
typedef struct GaitAllocator {
    /* As realloc: `block` may be NULL, and the result is aligned as malloc's, or NULL on failure.
     * `size` is never 0. */
    void *(*reallocate)(void *user, void *block, size_t size);
    void (*free)(void *user, void *block); /* `block` is never NULL */
    void *user;
} GaitAllocator;

/* The allocator is process-wide. Set it only while no world, scene or snapshot exists. It is
 * copied, and NULL restores the C library's. */
GAIT_API void gait_set_allocator(const GaitAllocator *allocator);

typedef void GaitJob(void *context, int index);

/* All zero: Gait starts threads of its own, once a world is large enough to gain from them. */
typedef struct GaitJobs {
    /* Calls job(context, index) once for each index from 0 to count - 1, and returns when all have
     * returned. They may run in any order and on any threads, this one included, and none waits for
     * another. `count` is at most the world's `threads`. */
    void (*run)(void *user, GaitJob *job, void *context, int count);
    void *user;
} GaitJobs;

typedef enum GaitFileKind { GAIT_FILE_MISSING, GAIT_FILE_REGULAR, GAIT_FILE_FOLDER } GaitFileKind;

typedef struct GaitFileInfo {
    GaitFileKind kind;
    uint64_t size;    /* in bytes */
    uint64_t version; /* changes whenever the content does, for reloading: a time or a checksum */
} GaitFileInfo;

typedef void GaitFileVisitor(void *context, const char *name);

/* The host's own archive. All zero: the disk.
 *
 * Paths are UTF-8 and start at the archive's root, as in "/scenes/main.lua". They have no "." or
 * "..", and only the root ends in a slash. Gait never writes through these. */
typedef struct GaitFiles {
    GaitFileInfo (*info)(void *user, const char *path);
    /* Fills `bytes` with the whole file, whose `size` is what `info` gave. False on failure. */
    bool (*read)(void *user, const char *path, void *bytes, size_t size);
    /* Calls visit(context, name) for each file and folder directly in a folder, in any order. */
    void (*list)(void *user, const char *path, GaitFileVisitor *visit, void *context);
    void *user;
} GaitFiles;

/* Where a script's `print` goes. All zero: nowhere, as Gait writes nothing to the terminal. */
typedef struct GaitLog {
    void (*write)(void *user, const char *line); /* with no line break at its end */
    void *user;
} GaitLog;

#ifdef __cplusplus
}
#endif
