#include "platform/atomic_file.h"

#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

static const char *last_failure(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return strerror(ENOENT);
    case ERROR_ACCESS_DENIED: return strerror(EACCES);
    case ERROR_SHARING_VIOLATION: return "another program has it open";
    case ERROR_DISK_FULL: return strerror(ENOSPC);
    default: return strerror(EIO);
    }
}

/* A file that is marked goes when its last handle is closed, as it is by a kill. */
static bool mark_for_deletion(HANDLE file, bool marked) {
    FILE_DISPOSITION_INFO disposition = {marked};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

static const char *adopt(AtomicFile *output, HANDLE file) {
    if (file == INVALID_HANDLE_VALUE) return last_failure();
    if (!output->published) mark_for_deletion(file, true);
    int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
    output->stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (output->stream) return NULL;
    if (descriptor < 0)
        CloseHandle(file);
    else
        _close(descriptor);
    return strerror(EMFILE);
}

static HANDLE create(const wchar_t *path, DWORD access, DWORD creation) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileW(path, access, sharing, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
}

const char *atomic_file_open(AtomicFile *output, const char *path) {
    *output = (AtomicFile){0};
    wchar_t wide[FILE_PATH_MAX];
    if (!disk_widen(path, wide)) return strerror(ENAMETOOLONG);
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES) {
        if (attributes & FILE_ATTRIBUTE_DIRECTORY) return strerror(EISDIR);
        if (attributes & FILE_ATTRIBUTE_READONLY) return "it is read-only";
    }
    HANDLE old = create(wide, GENERIC_WRITE, OPEN_EXISTING);
    if (old != INVALID_HANDLE_VALUE) {
        output->published = GetFileType(old) != FILE_TYPE_DISK;
        if (output->published) return adopt(output, old);
        CloseHandle(old);
    }
    if (!disk_real_path(path, output->path)) snprintf(output->path, FILE_PATH_MAX, "%s", path);
    int length = snprintf(output->temporary, FILE_PATH_MAX, "%s.%lu-%p", output->path,
                          GetCurrentProcessId(), (void *)output);
    if (length >= FILE_PATH_MAX || !disk_widen(output->temporary, wide))
        return strerror(ENAMETOOLONG);
    return adopt(output, create(wide, GENERIC_WRITE | DELETE, CREATE_NEW));
}

const char *atomic_file_commit(AtomicFile *output) {
    if (fflush(output->stream) != 0) return strerror(errno);
    if (ferror(output->stream)) return "an earlier write failed";
    if (output->published) return NULL;
    HANDLE file = (HANDLE)_get_osfhandle(_fileno(output->stream));
    wchar_t from[FILE_PATH_MAX], to[FILE_PATH_MAX];
    output->published = disk_widen(output->temporary, from) && disk_widen(output->path, to) &&
                        FlushFileBuffers(file) && mark_for_deletion(file, false) &&
                        MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
    if (output->published) return NULL;
    const char *failure = last_failure();
    mark_for_deletion(file, true);
    return failure;
}

const char *atomic_file_close(AtomicFile *output) {
    return fclose(output->stream) == 0 ? NULL : strerror(errno);
}
