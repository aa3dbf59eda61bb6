#include "platform/disk.h"

#include <errno.h>
#include <string.h>
#include <windows.h>

#define FILE_TIMES_PER_SECOND INT64_C(10000000)

int disk_widen(const char *path, wchar_t wide[FILE_PATH_MAX]) {
    int size = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, FILE_PATH_MAX - 2);
    return size ? size - 1 : 0;
}

static bool narrow(const wchar_t *wide, char path[FILE_PATH_MAX]) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, FILE_PATH_MAX, NULL, NULL)) return false;
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

static int64_t file_time(FILETIME time) {
    return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

FileInfo disk_info(const char *path) {
    wchar_t wide[FILE_PATH_MAX];
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!disk_widen(path, wide) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &about)) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return (FileInfo){.kind = FILE_MISSING};
    }
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    int64_t changed = file_time(about.ftLastWriteTime);
    return (FileInfo){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
        .version = changed,
        .settled = file_time(now) - changed > SECONDS_TO_SETTLE * FILE_TIMES_PER_SECOND};
}

FILE *disk_open(const char *path) {
    wchar_t wide[FILE_PATH_MAX];
    return disk_widen(path, wide) ? _wfopen(wide, L"rbN") : NULL;
}

void disk_list(const char *path, GaitFileVisitor *visit, void *context) {
    wchar_t pattern[FILE_PATH_MAX];
    int length = disk_widen(path, pattern);
    if (!length) return;
    memcpy(pattern + length, L"/*", sizeof L"/*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return;
    do {
        char name[FILE_PATH_MAX];
        if (narrow(entry.cFileName, name)) visit(context, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

static bool real_path_of(const wchar_t *path, char real[FILE_PATH_MAX]) {
    HANDLE file = CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    wchar_t found[FILE_PATH_MAX];
    DWORD length = GetFinalPathNameByHandleW(file, found, FILE_PATH_MAX, 0);
    CloseHandle(file);
    if (length == 0 || length >= FILE_PATH_MAX) return false;
    /* It is \\?\C:\folder or \\?\UNC\server\share. */
    if (wcsncmp(found, L"\\\\?\\UNC\\", 8) != 0) return narrow(found + 4, real);
    found[6] = L'\\';
    return narrow(found + 6, real);
}

bool disk_real_path(const char *path, char real[FILE_PATH_MAX]) {
    wchar_t wide[FILE_PATH_MAX];
    return disk_widen(path, wide) && real_path_of(wide, real);
}

bool file_of_this_binary(char real[FILE_PATH_MAX]) {
    static const char anchor[] = "gait"; /* any address in this binary */
    HMODULE binary;
    wchar_t path[FILE_PATH_MAX];
    DWORD by_address =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return GetModuleHandleExA(by_address, anchor, &binary) &&
           GetModuleFileNameW(binary, path, FILE_PATH_MAX) && real_path_of(path, real);
}
