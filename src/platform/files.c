#include "platform/files.h"

#include "platform/disk.h"
#include "platform/environment.h"
#include "platform/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char FILE_TOO_LARGE[] = "the file is too large";

/* What follows `folder` in a path that is it or within it, or else NULL. */
static const char *after_folder(const char *path, const char *folder) {
    size_t length = strlen(folder);
    bool within = strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
    return within ? path + length : NULL;
}

/* The built-in files are an archive too, whose `user` is their list. */
static const BuiltInFile *first_built_in(const BuiltInFile *file, const char *path) {
    while (file->path && !after_folder(file->path, path)) file++;
    return file->path ? file : NULL;
}

static GaitFileInfo built_in_info(void *list, const char *path) {
    const BuiltInFile *file = first_built_in(list, path);
    if (!file) return (GaitFileInfo){.kind = GAIT_FILE_MISSING};
    if (strcmp(file->path, path) != 0) return (GaitFileInfo){.kind = GAIT_FILE_FOLDER};
    return (GaitFileInfo){.kind = GAIT_FILE_REGULAR, .size = file->size};
}

static bool built_in_read(void *list, const char *path, void *bytes, size_t size) {
    const BuiltInFile *file = first_built_in(list, path);
    if (file) memcpy(bytes, file->bytes, size);
    return file != NULL;
}

static void built_in_list(void *list, const char *path, GaitFileVisitor *visit, void *context) {
    for (const BuiltInFile *file = list; (file = first_built_in(file, path)); file++) {
        const char *rest = file->path + strlen(path);
        char name[FILE_PATH_MAX];
        if (!*rest++) continue;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        visit(context, name);
    }
}

/* Where a path leads. With no archive, that is the disk. */
typedef struct Location {
    GaitFiles archive;
    char path[FILE_PATH_MAX]; /* in the archive, as GaitFiles promises; "" if it can have none */
} Location;

/* An archive's working folder is its root, and it has no links. */
static void normalise(const char *path, char out[FILE_PATH_MAX]) {
    size_t length = 0;
    *out = 0;
    if (!*path) return;
    for (size_t size; *path; path += size + (path[size] != 0)) {
        size = strcspn(path, "/");
        if (size == 2 && path[0] == '.' && path[1] == '.') {
            while (length > 0 && out[--length] != '/') continue;
        } else if (length + size + 2 > FILE_PATH_MAX) {
            *out = 0;
            return;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            out[length++] = '/';
            memcpy(out + length, path, size);
            length += size;
        }
    }
    if (length == 0) out[length++] = '/';
    out[length] = 0;
}

/* False for the disk. */
static bool locate(const Files *files, const char *path, Location *location) {
    if (!files) return false;
    location->archive = files->host;
    if (files->built_in && after_folder(path, BUILT_IN_FOLDER))
        location->archive =
            (GaitFiles){built_in_info, built_in_read, built_in_list, (void *)files->built_in};
    if (!location->archive.info) return false;
    normalise(path, location->path);
    return true;
}

static FileInfo archive_info(const Location *location) {
    if (!*location->path) return (FileInfo){.kind = FILE_MISSING};
    int depth = environment_suspend();
    GaitFileInfo info = location->archive.info(location->archive.user, location->path);
    environment_resume(depth);
    bool known = info.kind == GAIT_FILE_REGULAR || info.kind == GAIT_FILE_FOLDER;
    return (FileInfo){known ? (FileKind)info.kind : FILE_MISSING, info.size, info.version, true};
}

FileInfo file_info(const Files *files, const char *path) {
    Location location;
    return locate(files, path, &location) ? archive_info(&location) : disk_info(path);
}

static const char CUT_SHORT[] = "the file could not be read to its end";

static const char *read_from_archive(const Location *location, char *bytes, size_t size) {
    const GaitFiles *archive = &location->archive;
    int depth = environment_suspend();
    bool complete = archive->read && archive->read(archive->user, location->path, bytes, size);
    environment_resume(depth);
    return complete ? NULL : CUT_SHORT;
}

static const char *disk_failure(void) {
    return errno == ENOENT ? "there is no such file" : strerror(errno);
}

static const char *read_from_disk(const char *path, char *bytes, size_t size) {
    FILE *file = disk_open(path);
    if (!file) return disk_failure();
    setvbuf(file, NULL, _IONBF, 0);
    bool complete = fread(bytes, 1, size, file) == size;
    fclose(file);
    return complete ? NULL : CUT_SHORT;
}

const char *file_read(const Files *files, const char *path, size_t max_size, char **bytes,
                      size_t *size) {
    Location location;
    bool archived = locate(files, path, &location);
    FileInfo info = archived ? archive_info(&location) : disk_info(path);
    if (info.kind == FILE_MISSING) return archived ? "there is no such file" : disk_failure();
    if (info.kind == FILE_FOLDER) return "it is a folder";
    if (info.kind == FILE_OTHER) return "it is not an ordinary file";
    if (info.size > max_size || info.size >= SIZE_MAX) return FILE_TOO_LARGE;
    char *block = memory_alloc(info.size + 1);
    if (!block) return "there is not enough memory";
    const char *failure = archived ? read_from_archive(&location, block, info.size)
                                   : read_from_disk(path, block, info.size);
    if (failure) {
        memory_free(block);
        return failure;
    }
    block[info.size] = 0;
    *bytes = block;
    *size = info.size;
    return NULL;
}

typedef struct Listing {
    FileNames names;
    size_t capacity;
    bool out_of_memory;
} Listing;

static bool reserve_one(Listing *listing) {
    if (listing->names.count < listing->capacity) return true;
    size_t capacity = 2 * listing->capacity + 16;
    char **items = memory_realloc_array(listing->names.items, capacity, sizeof *items);
    if (!items) return false;
    listing->names.items = items;
    listing->capacity = capacity;
    return true;
}

static void add_name(void *context, const char *name) {
    Listing *listing = context;
    if (!*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return;
    char *copy = reserve_one(listing) ? memory_strdup(name) : NULL;
    if (copy) listing->names.items[listing->names.count++] = copy;
    listing->out_of_memory |= !copy;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* An archive may name a folder once for each file in it. */
static void sort_without_repeats(FileNames *names) {
    if (names->count < 2) return;
    qsort(names->items, names->count, sizeof *names->items, by_bytes);
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[kept - 1]) == 0)
            memory_free(names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

bool file_list(const Files *files, const char *path, FileNames *names) {
    Listing listing = {0};
    Location location;
    if (!locate(files, path, &location)) {
        disk_list(path, add_name, &listing);
    } else if (location.archive.list && archive_info(&location).kind == FILE_FOLDER) {
        int depth = environment_suspend();
        location.archive.list(location.archive.user, location.path, add_name, &listing);
        environment_resume(depth);
    }
    if (listing.out_of_memory) file_names_free(&listing.names);
    sort_without_repeats(&listing.names);
    *names = listing.names;
    return !listing.out_of_memory;
}

void file_names_free(FileNames *names) {
    for (size_t i = 0; i < names->count; i++) memory_free(names->items[i]);
    memory_free(names->items);
    *names = (FileNames){0};
}

bool file_real_path(const Files *files, const char *path, char real[FILE_PATH_MAX]) {
    Location location;
    if (!locate(files, path, &location)) return disk_real_path(path, real);
    if (archive_info(&location).kind == FILE_MISSING) return false;
    memcpy(real, location.path, strlen(location.path) + 1);
    return true;
}
