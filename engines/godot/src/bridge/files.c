#include "bridge/files.h"

#include "binding/variant.h"

#include <string.h>
#include <strings.h>
#include <time.h>

#define PROJECT "res://"
#define BUILT_IN "/<gait>/"

/* Godot gives a file's time in whole seconds, so two saves within one would look alike. Until a
 * file is this many seconds old, its content is part of its version. */
enum { FRESH_SECONDS = 3 };
/* Bytes. A larger file is a model, and takes too long to read on each look. */
enum { MAX_HASHED_SIZE = 1 << 18 };

const char *path_to_godot(const char *path) {
    bool is_ours = path[0] == '/' && strncmp(path, BUILT_IN, strlen(BUILT_IN)) != 0;
    return is_ours ? format(PROJECT "%s", path + 1) : path;
}

/* Nil if it cannot be read. */
static Var open_file(Var path) {
    enum { READ = 1 };
    return call_static("FileAccess", "open", path, v_int(READ));
}

static bool is_script(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".lua") == 0;
}

/* Godot is slow to answer this, and each reload looks in vain for every shipped script. */
static bool is_folder(const char *path) {
    return strcmp(path, SCRIPTS_FOLDER) == 0 ||
           (!is_script(path) && to_bool(call_static("DirAccess", "dir_exists_absolute",
                                                    v_string(path_to_godot(path)))));
}

/* It opens the file, because FileAccess.get_size gives no size for one in a pack. */
static GaitFileInfo info(void *user, const char *path) {
    TEMPORARIES;
    (void)user;
    Var name = v_string(path_to_godot(path)), file = open_file(name);
    if (is_null(file))
        return (GaitFileInfo){.kind = is_folder(path) ? GAIT_FILE_FOLDER : GAIT_FILE_MISSING};
    int64_t size = to_int(call(file, "get_length"));
    int64_t saved = to_int(call_static("FileAccess", "get_modified_time", name));
    uint64_t version = (uint64_t)saved;
    if (size <= MAX_HASHED_SIZE && time(NULL) - saved < FRESH_SECONDS)
        version += (uint64_t)to_int(call(call_static("FileAccess", "get_md5", name), "hash")) << 31;
    return (GaitFileInfo){GAIT_FILE_REGULAR, (uint64_t)size, version};
}

static bool read_file(void *user, const char *path, void *bytes, size_t size) {
    TEMPORARIES;
    (void)user;
    Var file = open_file(v_string(path_to_godot(path)));
    return !is_null(file) &&
           (!size || godot.file_access_get_buffer(to_object(file), bytes, size) == size);
}

static void list(void *user, const char *path, GaitFileVisitor *visit, void *context) {
    TEMPORARIES;
    (void)user;
    Var folder = call_static("DirAccess", "open", v_string(path_to_godot(path)));
    FOR_EACH(name, call(folder, "get_files")) visit(context, to_text(name));
    FOR_EACH(name, call(folder, "get_directories")) visit(context, to_text(name));
}

GaitFiles files_in_project(void) { return (GaitFiles){info, read_file, list, NULL}; }

typedef struct Walk {
    const char *folder;
    int depth;
    uint64_t version;
} Walk;

static void add_version(void *context, const char *name) {
    enum { MAX_DEPTH = 8 }; /* a link may lead back to a folder above it */
    Walk *walk = context;
    const char *path = format("%s/%s", walk->folder, name);
    Walk inner = {path, walk->depth + 1, 0};
    if (is_script(path))
        inner.version = info(NULL, path).version + (uint64_t)to_int(call(v_string(path), "hash"));
    else if (walk->depth < MAX_DEPTH && !strchr(name, '.'))
        list(NULL, path, add_version, &inner);
    walk->version += inner.version;
}

uint64_t files_version_of_scripts(const char *folder) {
    Walk walk = {folder, 0, 0};
    list(NULL, folder, add_version, &walk);
    return walk.version;
}
