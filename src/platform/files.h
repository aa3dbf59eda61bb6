/* Reading files: from the disk, from the host's archive, or from those built into the library.
 * Paths are UTF-8, with forward slashes. Wherever `files` is NULL, it is the disk. */
#pragma once

#include "platform/file_info.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No real folder has this name, which Windows does not even allow. */
#define BUILT_IN_FOLDER "/<gait>"

typedef struct BuiltInFile {
    const char *path; /* within BUILT_IN_FOLDER, and starting with it; NULL ends a list */
    const char *bytes;
    size_t size;
} BuiltInFile;

typedef struct Files {
    GaitFiles host;              /* all zero for the disk */
    const BuiltInFile *built_in; /* or NULL */
} Files;

FileInfo file_info(const Files *files, const char *path);

/* Returns NULL, or else the reason in static storage. `*bytes` has a zero after its `*size`, and is
 * for memory_free. A file above `max_size` gives FILE_TOO_LARGE, which is compared by address. */
const char *file_read(const Files *files, const char *path, size_t max_size, char **bytes,
                      size_t *size);
extern const char FILE_TOO_LARGE[];

typedef struct FileNames {
    char **items;
    size_t count;
} FileNames;

/* A folder's names in order of their bytes, without "." and ".."; none if it cannot be read. False,
 * with none, if memory runs out. */
bool file_list(const Files *files, const char *path, FileNames *names);
void file_names_free(FileNames *names);

/* The absolute path without links. False if there is no such file. */
bool file_real_path(const Files *files, const char *path, char real[FILE_PATH_MAX]);

#ifdef __cplusplus
}
#endif
