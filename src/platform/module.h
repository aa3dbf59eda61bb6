/* The programs and modules that come with Gait's library. */
#pragma once

#include "platform/file_info.h"

/* Looks for one beside the binary that this code is in. */
bool module_find(const char *name, char path[FILE_PATH_MAX]);

/* Loads a shared module for good, and gives the address of a symbol in it. With glibc, neither it
 * nor what it links shares a symbol with the host. On failure, `*reason` lasts until the thread's
 * next call. There is no such function for Windows. */
void *module_load(const char *path, const char *symbol, const char **reason);
