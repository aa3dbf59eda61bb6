/* A host's archive, in memory. */
#pragma once

#include "gait/host.h"

typedef struct ArchiveFile {
    const char *path; /* NULL ends the list */
    const char *bytes;
    size_t size; /* 0 for text */
    uint64_t version;
} ArchiveFile;

GaitFiles archive_files(const ArchiveFile *list);

/* A project with a level, a mod, a crowd, and a script that tries all the arithmetic and text that
 * C libraries disagree about. Its scene is PROJECT_SCENE. */
extern const ArchiveFile PROJECT[];
#define PROJECT_SCENE "game/scenes/main.lua"
