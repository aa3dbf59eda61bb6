#include "platform/disk.h"

#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __GLIBC__
#include <link.h>
#endif

_Static_assert(FILE_PATH_MAX >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

FileInfo disk_info(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return (FileInfo){.kind = FILE_MISSING};
    FileKind kind = S_ISDIR(about.st_mode) ? FILE_FOLDER : FILE_OTHER;
    uint64_t changed = about.st_ctim.tv_sec * UINT64_C(1000000000) + about.st_ctim.tv_nsec;
    /* An editor that saves by renaming gives the file another inode. */
    return (FileInfo){.kind = S_ISREG(about.st_mode) ? FILE_REGULAR : kind,
                      .size = about.st_size,
                      .version = changed ^ (uint64_t)about.st_ino << 32,
                      .settled = time(NULL) - about.st_ctim.tv_sec > SECONDS_TO_SETTLE};
}

/* With "e", a program that the host starts meanwhile does not inherit it. */
FILE *disk_open(const char *path) { return fopen(path, "rbe"); }

void disk_list(const char *path, GaitFileVisitor *visit, void *context) {
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) visit(context, entry->d_name);
    closedir(folder);
}

bool disk_real_path(const char *path, char real[FILE_PATH_MAX]) {
    return realpath(path, real) != NULL;
}

bool file_of_this_binary(char real[FILE_PATH_MAX]) {
    static const char anchor[] = "gait"; /* any address in this binary */
#ifdef __GLIBC__
    Dl_info binary;
    struct link_map *map;
    if (!dladdr1(anchor, &binary, (void **)&map, RTLD_DL_LINKMAP)) return false;
    if (!*map->l_name) return disk_real_path("/proc/self/exe", real);
    /* The name may be relative to a working folder that has since changed. */
    char folder[FILE_PATH_MAX], path[2 * FILE_PATH_MAX];
    if (dlinfo(map, RTLD_DI_ORIGIN, folder) != 0) return false;
    snprintf(path, sizeof path, "%s/%s", folder, basename(map->l_name));
    return disk_real_path(path, real);
#elif defined(__EMSCRIPTEN__)
    (void)anchor, (void)real;
    return false;
#else
    Dl_info binary;
    return dladdr(anchor, &binary) && disk_real_path(binary.dli_fname, real);
#endif
}
