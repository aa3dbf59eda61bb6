#include "platform/module.h"

#include "platform/disk.h"
#include "platform/files.h"

#include <string.h>

#ifndef _WIN32
#include <dlfcn.h>
#endif

bool module_find(const char *name, char path[FILE_PATH_MAX]) {
    /* From the folder of the binary that this code is in. */
    static const char *const folders[] = {
        "",                     /* the Lua module, or a library that a game ships */
        "gait/",                /* the library in a build folder */
        "lib/gait/",            /* the program in a build folder */
        "../lib/lua/5.4/gait/", /* either, in an installed bin/ or lib/ */
    };
    char binary[FILE_PATH_MAX];
    if (!file_of_this_binary(binary)) return false;
    int folder_length = (int)(strrchr(binary, '/') - binary);
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        int length =
            snprintf(path, FILE_PATH_MAX, "%.*s/%s%s", folder_length, binary, folders[i], name);
        if (length < FILE_PATH_MAX && file_info(NULL, path).kind == FILE_REGULAR) return true;
    }
    return false;
}

#ifndef _WIN32
void *module_load(const char *path, const char *symbol, const char **reason) {
#ifdef __GLIBC__
    void *module = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
#else
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
#endif
    void *address = module ? dlsym(module, symbol) : NULL;
    *reason = address ? NULL : dlerror();
    return address;
}
#endif
