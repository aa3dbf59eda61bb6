#include "import/importer.h"

#include "platform/files.h"

#include <stdio.h>
#include <string.h>

static const Files *files_of(const Importer *importer) {
    return importer->files ? importer->files->from : NULL;
}

bool bytes_start_with(Bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

const char *read_whole_file(const Importer *importer, const char *path, Bytes *out) {
    char *text;
    size_t size;
    const char *fault = file_read(files_of(importer), path, MODEL_MAX_FILE_BYTES, &text, &size);
    if (fault) return fault == FILE_TOO_LARGE ? "the file is larger than 1 GiB" : fault;
    if (size == 0) {
        memory_free(text);
        return "the file is empty";
    }
    *out = (Bytes){(unsigned char *)text, size};
    return NULL;
}

static bool exists(const Files *files, const char *path) {
    return file_info(files, path).kind != FILE_MISSING;
}

static char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

/* glTF's parser also reads a plus sign in a name as a space. */
static bool is_same_name(const char *wanted, const char *found) {
    for (; *wanted && *found; wanted++, found++)
        if (lower_case(*wanted) != lower_case(*found) && !(*wanted == ' ' && *found == '+'))
            return false;
    return *wanted == *found;
}

/* `path` ends in `name`, which is respelled as its folder has it. */
static void respell(const Files *files, char *path, char *name) {
    if (exists(files, path)) return;
    char folder[FILE_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    FileNames names;
    if (!file_list(files, folder, &names)) return;
    for (size_t i = 0; i < names.count; i++)
        if (is_same_name(name, names.items[i])) memcpy(name, names.items[i], strlen(name));
    file_names_free(&names);
}

/* The innermost folder above a file that has a mod's manifest, with a closing slash; "" if none. */
static void find_mod_folder(const Files *files, const char *file, char folder[FILE_PATH_MAX]) {
    static const char MANIFEST[] = "mod.json";
    if (!file_real_path(files, file, folder)) *folder = 0;
    for (char *slash; (slash = strrchr(folder, '/')); *slash = 0) {
        if (slash + 1 + sizeof MANIFEST > folder + FILE_PATH_MAX) continue;
        memcpy(slash + 1, MANIFEST, sizeof MANIFEST);
        respell(files, folder, slash + 1);
        bool found = exists(files, folder);
        slash[1] = 0;
        if (found) return;
    }
    *folder = 0;
}

/* A model in a mod may name no more than the mod's scripts may. Whether a file outside is there at
 * all is not told either. */
static bool is_outside_mod(const Importer *importer, const char *path) {
    char folder[FILE_PATH_MAX], real[FILE_PATH_MAX];
    find_mod_folder(files_of(importer), importer->path, folder);
    return *folder && !(file_real_path(files_of(importer), path, real) &&
                        strncmp(real, folder, strlen(folder)) == 0);
}

static void note_named(ModelFiles *files, const char *path) {
    for (size_t i = 0; i < files->named.count; i++)
        if (strcmp(files->named.items[i], path) == 0) return;
    char *copy = memory_strdup(path);
    if (copy && !array_push(&files->named, copy)) memory_free(copy);
}

/* From the root, or from a drive of Windows. */
static bool is_absolute(const char *name) { return *name == '/' || (*name && name[1] == ':'); }

const char *import_read_beside(const Importer *importer, const char *name, Bytes *out) {
    const char *slash = strrchr(importer->path, '/');
    int folder = slash && !is_absolute(name) ? (int)(slash - importer->path) + 1 : 0;
    char path[FILE_PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s", folder, importer->path, name) >= FILE_PATH_MAX)
        return "its name is too long";
    for (char *part = path + folder; *part;) {
        char *end = part + strcspn(part, "/\\");
        bool last = *end == 0;
        *end = 0;
        respell(files_of(importer), path, part);
        if (last) break;
        *end = '/';
        part = end + 1;
    }
    if (is_outside_mod(importer, path)) return "there is no such file in the mod's folder";
    if (importer->files) note_named(importer->files, path);
    return read_whole_file(importer, path, out);
}
