/* Writing a file atomically. Until it is published, whatever has its name stays as it is, and a
 * failure or a kill leaves nothing behind. It always goes to the disk, and never to an archive. */
#pragma once

#include "platform/files.h"

#include <stdio.h>

typedef struct AtomicFile {
    FILE *stream;
    bool published;                /* a device or a pipe is, from the start */
    char path[FILE_PATH_MAX];      /* once links have been followed */
    char temporary[FILE_PATH_MAX]; /* its name meanwhile; "" if it has none */
} AtomicFile;

/* Each returns NULL, or else the reason in static storage. */

/* A file that is read-only is refused, even to a user who could replace it. */
const char *atomic_file_open(AtomicFile *output, const char *path);

/* Returns the file its name, and the permissions of the one that it replaces. It stays open. */
const char *atomic_file_commit(AtomicFile *output);

/* Discards it, unless it has been published. */
const char *atomic_file_close(AtomicFile *output);
