/* Runs assimp on bytes that have been read already, and on the material files that they name. */
#include "import/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define REHEARSAL_SECONDS 3 /* of processor time, and one more for each MiB */

typedef struct Files {
    Importer *importer;
    Bytes model;
    char name[16]; /* what assimp knows the model as */
} Files;

typedef struct OpenFile {
    struct aiFile calls;
    FILE *stream;
    size_t size;
    unsigned char *owned;
} OpenFile;

static FILE *stream_of(struct aiFile *file) { return ((OpenFile *)file)->stream; }

static size_t read_file(struct aiFile *file, char *out, size_t size, size_t count) {
    return fread(out, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) { return ftell(stream_of(file)); }
static size_t size_file(struct aiFile *file) { return ((OpenFile *)file)->size; }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    static const int origins[] = {
        [aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
    return fseek(stream_of(file), (long)offset, origins[origin]) ? aiReturn_FAILURE
                                                                 : aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    const Files *files = (const Files *)io->UserData;
    bool is_model = strcmp(name, files->name) == 0;
    Bytes bytes = files->model;
    if (!is_model && import_read_beside(files->importer, name, &bytes)) return NULL;
    OpenFile opened = {
        {.ReadProc = read_file,
         .TellProc = tell_file,
         .FileSizeProc = size_file,
         .SeekProc = seek_file},
        fmemopen(bytes.data, bytes.size, "rb"),
        bytes.size,
        is_model ? NULL : bytes.data,
    };
    OpenFile *file = opened.stream ? malloc(sizeof(OpenFile)) : NULL;
    if (file) {
        *file = opened;
        return &file->calls;
    }
    if (opened.stream) fclose(opened.stream);
    free(opened.owned);
    return NULL;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(((OpenFile *)file)->owned);
    free(file);
}

static const struct aiScene *run_assimp(Files *files) {
    struct aiFileIO io = {open_file, close_file, (aiUserData)files};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    /* Pivots would become extra nodes between a joint and its parent. */
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    const struct aiScene *scene = aiImportFileExWithProperties(files->name, 0, &io, options);
    aiReleasePropertyStore(options);
    return scene;
}

/* assimp aborts, crashes or spins on some damaged FBX files, so a child process goes first. */
static bool survives_rehearsal(Files *files) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return true;
    char survived = 0;
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        rlim_t seconds = REHEARSAL_SECONDS + (files->model.size >> 20);
        setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
        aiReleaseImport(run_assimp(files));
        _exit(write(ends[1], "y", 1) != 1);
    }
    close(ends[1]);
    if (child > 0) {
        TEMP_FAILURE_RETRY(read(ends[0], &survived, 1));
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
    close(ends[0]);
    return survived || child < 0;
}

bool read_with_assimp(Importer *importer, Bytes file, const char *format) {
    Files files = {.importer = importer, .model = file};
    snprintf(files.name, sizeof files.name, "<model>.%s", format);
    if (strcmp(format, "fbx") == 0 && !survives_rehearsal(&files))
        return import_fail(importer, GAIT_BAD_DATA, "it is a damaged FBX file");
    const struct aiScene *scene = run_assimp(&files);
    if (!scene) return import_fail(importer, GAIT_BAD_DATA, "%s", aiGetErrorString());
    bool read = read_assimp_materials(importer, scene) && read_assimp_scene(importer, scene);
    aiReleaseImport(scene);
    return read;
}
