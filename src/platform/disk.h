/* The operating system's half of files.h. */
#pragma once

#include "platform/file_info.h"

#include <stdio.h>

/* The coarsest file system keeps times to 2 s. */
enum { SECONDS_TO_SETTLE = 3 };

/* Sets errno where the file is missing. */
FileInfo disk_info(const char *path);
FILE *disk_open(const char *path);
void disk_list(const char *path, GaitFileVisitor *visit, void *context);
bool disk_real_path(const char *path, char real[FILE_PATH_MAX]);

/* The real path, on the disk, of the program or shared library that this code is linked into. */
bool file_of_this_binary(char real[FILE_PATH_MAX]);

#ifdef _WIN32
/* To UTF-16. Returns the length, or 0. It leaves room for two more characters. */
int disk_widen(const char *path, wchar_t wide[FILE_PATH_MAX]);
#endif
