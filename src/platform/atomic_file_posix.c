#include "platform/atomic_file.h"

#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, ANY_WRITE = S_IWUSR | S_IWGRP | S_IWOTH, PERMISSIONS = 0777 };
enum { LINK_PATH_MAX = 32 };

/* A path to an open file, by which one that has no name can be given one. */
static const char *link_to(int file, char link[LINK_PATH_MAX]) {
    snprintf(link, LINK_PATH_MAX, "/proc/self/fd/%d", file);
    return link;
}

static bool path_beside(const AtomicFile *output, const char *name, char path[FILE_PATH_MAX]) {
    const char *slash = strrchr(output->path, '/');
    int folder = slash ? (int)(slash - output->path) + 1 : 0;
    if (snprintf(path, FILE_PATH_MAX, "%.*s%s", folder, output->path, name) < FILE_PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* No other output that is open has the same. */
static bool name_temporary(const AtomicFile *output, char path[FILE_PATH_MAX]) {
    char name[64];
    snprintf(name, sizeof name, ".gait-%ld-%p", (long)getpid(), (const void *)output);
    return path_beside(output, name, path);
}

/* Only Linux can make a file with no name, and not on every file system. */
static int open_temporary(AtomicFile *output) {
    char path[FILE_PATH_MAX];
#ifdef O_TMPFILE
    if (access("/proc/self/fd", F_OK) == 0 && path_beside(output, ".", path)) {
        int unnamed = open(path, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
        if (unnamed >= 0) return unnamed;
    }
#endif
    if (!name_temporary(output, path)) return -1;
    int file = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (file >= 0) memcpy(output->temporary, path, sizeof path);
    return file;
}

/* Replacing the file that the program prints to would lose what it prints. -1 for any other. */
static int standard_stream_of(const struct stat *file) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat about;
        if (fstat(stream, &about) != 0) continue;
        if (about.st_dev == file->st_dev && about.st_ino == file->st_ino) return stream;
    }
    return -1;
}

static const char *adopt(AtomicFile *output, int file) {
    output->stream = file < 0 ? NULL : fdopen(file, "wb");
    if (output->stream) return NULL;
    const char *failure = strerror(errno);
    if (file >= 0) close(file);
    if (*output->temporary) unlink(output->temporary);
    return failure;
}

static const char *open_new(AtomicFile *output, const char *path) {
    struct stat link;
    if (errno != ENOENT) return strerror(errno);
    if (lstat(path, &link) == 0) return "it is a link to a file that is not there";
    snprintf(output->path, sizeof output->path, "%s", path);
    return adopt(output, open_temporary(output));
}

const char *atomic_file_open(AtomicFile *output, const char *path) {
    *output = (AtomicFile){0};
    struct stat old;
    if (stat(path, &old) != 0) return open_new(output, path);
    int standard = standard_stream_of(&old);
    output->published = standard >= 0 || !S_ISREG(old.st_mode);
    if (standard >= 0) return adopt(output, fcntl(standard, F_DUPFD_CLOEXEC, 0));
    if (output->published) return adopt(output, open(path, O_WRONLY | O_CLOEXEC));
    if (!(old.st_mode & ANY_WRITE) || access(path, W_OK) != 0) return "it is read-only";
    if (!disk_real_path(path, output->path)) return strerror(errno);
    return adopt(output, open_temporary(output));
}

/* Not every user may, and not every file system can; the content matters more. */
static void copy_permissions(const char *from, int file) {
    struct stat old;
    if (stat(from, &old) != 0) return;
    (void)!fchown(file, old.st_uid, old.st_gid);
    (void)!fchmod(file, old.st_mode & PERMISSIONS);
}

static bool put_in_place(AtomicFile *output, int file) {
    if (!*output->temporary) {
        char link[LINK_PATH_MAX], path[FILE_PATH_MAX];
        link_to(file, link);
        if (linkat(AT_FDCWD, link, AT_FDCWD, output->path, AT_SYMLINK_FOLLOW) == 0) return true;
        /* A link cannot replace a file, so it has another name for a moment. */
        if (errno != EEXIST || !name_temporary(output, path)) return false;
        if (linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0) return false;
        memcpy(output->temporary, path, sizeof path);
    }
    return rename(output->temporary, output->path) == 0;
}

const char *atomic_file_commit(AtomicFile *output) {
    if (fflush(output->stream) != 0) return strerror(errno);
    if (ferror(output->stream)) return "an earlier write failed";
    if (output->published) return NULL;
    int file = fileno(output->stream);
    copy_permissions(output->path, file);
    output->published = fsync(file) == 0 && put_in_place(output, file);
    return output->published ? NULL : strerror(errno);
}

const char *atomic_file_close(AtomicFile *output) {
    if (!output->published && *output->temporary) unlink(output->temporary);
    return fclose(output->stream) == 0 ? NULL : strerror(errno);
}
