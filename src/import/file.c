#include "import/importer.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *read_whole_file(const char *path, Bytes *out) {
    struct stat about;
    if (stat(path, &about) != 0)
        return errno == ENOENT ? "there is no such file" : strerrordesc_np(errno);
    if (S_ISDIR(about.st_mode)) return "it is a folder";
    if (!S_ISREG(about.st_mode)) return "it is not an ordinary file";
    if (about.st_size == 0) return "the file is empty";
    if (about.st_size > MODEL_MAX_FILE_BYTES) return "the file is larger than 1 GiB";

    FILE *file = fopen(path, "rb");
    if (!file) return strerrordesc_np(errno);
    Bytes bytes = {malloc(about.st_size + 1), about.st_size};
    bool complete = bytes.data && fread(bytes.data, 1, bytes.size, file) == bytes.size;
    fclose(file);
    if (!complete) {
        free(bytes.data);
        return "the file could not be read to its end";
    }
    bytes.data[bytes.size] = 0;
    *out = bytes;
    return NULL;
}

/* glTF's parser also reads a plus sign in a name as a space. */
static bool is_same_name(const char *wanted, const char *found) {
    for (; *wanted && *found; wanted++, found++)
        if (strncasecmp(wanted, found, 1) != 0 && !(*wanted == ' ' && *found == '+')) return false;
    return *wanted == *found;
}

/* `path` ends in `name`, which is respelled as its folder has it. */
static void respell(char *path, char *name) {
    if (access(path, F_OK) == 0) return;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (is_same_name(name, entries[i]->d_name)) memcpy(name, entries[i]->d_name, strlen(name));
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

/* The innermost folder above a file that has a mod's manifest, with a closing slash; "" if none. */
static void find_mod_folder(const char *file, char folder[PATH_MAX]) {
    static const char MANIFEST[] = "mod.json";
    if (!realpath(file, folder)) *folder = 0;
    for (char *slash; (slash = strrchr(folder, '/')); *slash = 0) {
        if (slash + 1 + sizeof MANIFEST > folder + PATH_MAX) continue;
        memcpy(slash + 1, MANIFEST, sizeof MANIFEST);
        respell(folder, slash + 1);
        bool found = access(folder, F_OK) == 0;
        slash[1] = 0;
        if (found) return;
    }
}

/* A model in a mod may name no more than the mod's scripts may. Whether a file outside is there at
 * all is not told either. */
static bool is_out_of_reach(const char *model, const char *path) {
    char folder[PATH_MAX], real[PATH_MAX];
    find_mod_folder(model, folder);
    return *folder && !(realpath(path, real) && strncmp(real, folder, strlen(folder)) == 0);
}

const char *import_read_beside(const Importer *importer, const char *name, Bytes *out) {
    const char *slash = strrchr(importer->path, '/');
    int folder = slash && *name != '/' ? (int)(slash - importer->path) + 1 : 0;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s", folder, importer->path, name) >= PATH_MAX)
        return "its name is too long";
    for (char *part = path + folder; *part;) {
        char *end = part + strcspn(part, "/\\");
        bool last = *end == 0;
        *end = 0;
        respell(path, part);
        if (last) break;
        *end = '/';
        part = end + 1;
    }
    if (is_out_of_reach(importer->path, path)) return "there is no such file in the mod's folder";
    return read_whole_file(path, out);
}
