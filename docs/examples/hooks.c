/* A host that gives Gait its own memory, jobs, files and log. */
#include <gait/scene.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Memory: this heap only counts its blocks. */
static void *reallocate(void *blocks, void *block, size_t size) {
    bool is_new = block == NULL;
    block = realloc(block, size);
    if (block && is_new) ++*(atomic_int *)blocks;
    return block;
}

static void release(void *blocks, void *block) {
    --*(atomic_int *)blocks;
    free(block);
}

/* Jobs: an engine would hand these to its workers, and then wait for them all. */
static void run_jobs(void *jobs_run, GaitJob *job, void *context, int count) {
    for (int index = 0; index < count; index++) job(context, index);
    *(int *)jobs_run += count;
}

/* Files: an archive with one file in its root. */
static const char scene_text[] =
    "return require('gait').scene { setup = function(world)\n"
    "  world:box { center = { 0, -1, 0 }, size = { 1300, 2, 9 } }\n"
    "  for x = 1, 600 do world:character { position = { x, 0, 0 } } end\n"
    "  print(#world:characters() .. ' characters')\n"
    "end }";

static GaitFileInfo file_info(void *archive, const char *path) {
    if (strcmp(path, "/") == 0) return (GaitFileInfo){.kind = GAIT_FILE_FOLDER};
    if (strcmp(path, "/main.lua") != 0) return (GaitFileInfo){.kind = GAIT_FILE_MISSING};
    return (GaitFileInfo){.kind = GAIT_FILE_REGULAR, .size = strlen(archive)};
}

static bool read_file(void *archive, const char *path, void *bytes, size_t size) {
    (void)path;
    memcpy(bytes, archive, size);
    return true;
}

static void list_folder(void *archive, const char *path, GaitFileVisitor *visit, void *context) {
    (void)archive;
    (void)path;
    visit(context, "main.lua");
}

static void write_log(void *stream, const char *line) { fprintf(stream, "script: %s\n", line); }

int main(void) {
    atomic_int blocks = 0;
    int jobs_run = 0;
    gait_set_allocator(&(GaitAllocator){reallocate, release, &blocks});

    GaitWorldDef def = gait_world_def_default();
    def.threads = 4;
    def.jobs = (GaitJobs){run_jobs, &jobs_run};
    def.files = (GaitFiles){file_info, read_file, list_folder, (void *)scene_text};
    def.log = (GaitLog){write_log, stdout};

    GaitScene *scene;
    GaitStatus status = gait_scene_open("main.lua", &def, &scene);
    for (int tick = 0; status == GAIT_OK && tick < 60; tick++)
        status = gait_world_step(gait_scene_world(scene));
    if (status != GAIT_OK) fprintf(stderr, "%s\n", gait_scene_error(scene));
    gait_scene_close(scene);

    gait_set_allocator(NULL);
    printf("%d jobs run, %d blocks left\n", jobs_run, blocks);
    return status != GAIT_OK;
}
