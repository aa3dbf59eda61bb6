/* What the disk and the other sources of files have in common. */
#pragma once

#include "gait/host.h"

#define FILE_PATH_MAX 4096

typedef enum FileKind {
    FILE_MISSING = GAIT_FILE_MISSING,
    FILE_REGULAR = GAIT_FILE_REGULAR,
    FILE_FOLDER = GAIT_FILE_FOLDER,
    FILE_OTHER, /* a device or a pipe */
} FileKind;

typedef struct FileInfo {
    FileKind kind;
    uint64_t size;
    uint64_t version; /* differs after a save */
    bool settled;     /* even after one that comes at once, which a coarse file time would hide */
} FileInfo;
