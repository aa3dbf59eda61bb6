/* The hooks of gait/host.h, and what the library leaves alone. */
#include "files.h"
#include "host/archive.h"
#include "host/play.h"

#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A crowd that four threads share. */
enum { CROWD = 1024, CROWD_TICKS = 8, PATIENCE_SECONDS = 300 };

static GaitWorldDef project_def(void) {
    GaitWorldDef def = gait_world_def_default();
    def.files = archive_files(PROJECT);
    return def;
}

/* Memory that is not the C library's. No block is used twice. */
typedef struct Arena {
    char *start;
    atomic_size_t used, calls, live;
    size_t refused_call;  /* this one and all after it fail, unless it is 0 */
    size_t most_malloced; /* bytes that the C library had given out, at any sample */
    uint64_t float_mode;
    bool misused;
} Arena;

#define ARENA_BYTES ((size_t)1 << 30)
#define BLOCK_HEADER 16
/* Asking the C library is slow, and a script that waited on every call would be stopped. */
#define CALLS_PER_SAMPLE 500

static size_t malloced(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Gives the size, and marks the block as freed. */
static size_t arena_take_back(Arena *arena, char *block) {
    bool own = block > arena->start && block < arena->start + arena->used;
    size_t *header = (size_t *)(block - BLOCK_HEADER), size = own ? *header : 0;
    if (size == 0 || float_mode() != arena->float_mode) arena->misused = true;
    if (own) *header = 0;
    arena->live--;
    return size;
}

static void arena_free(void *arena, void *block) { arena_take_back(arena, block); }

static void *arena_reallocate(void *user, void *old, size_t size) {
    Arena *arena = user;
    if (size == 0 || float_mode() != arena->float_mode) arena->misused = true;
    if (++arena->calls >= arena->refused_call && arena->refused_call) return NULL;
    if (arena->calls % CALLS_PER_SAMPLE == 0 && malloced() > arena->most_malloced)
        arena->most_malloced = malloced();
    size_t at = atomic_fetch_add(&arena->used, (size + 2 * BLOCK_HEADER - 1) & -BLOCK_HEADER);
    if (arena->used > ARENA_BYTES) return NULL;
    *(size_t *)(arena->start + at) = size;
    char *block = memset(arena->start + at + BLOCK_HEADER, 0xa5, size);
    size_t kept = old ? arena_take_back(arena, old) : 0;
    if (kept) memcpy(block, old, kept < size ? kept : size);
    arena->live++;
    return block;
}

static void arena_begin(Arena *arena) {
    arena->start = mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(arena->start, MAP_FAILED);
    arena->float_mode = float_mode();
    gait_set_allocator(&(GaitAllocator){arena_reallocate, arena_free, arena});
}

static void arena_end(Arena *arena) {
    gait_set_allocator(NULL);
    restore_float_mode();
    munmap(arena->start, ARENA_BYTES);
    assert_false(arena->misused);
    assert_int_equal(arena->live, 0);
}

static void all_memory_comes_from_the_host_and_goes_back(void **state) {
    (void)state;
    GaitWorldDef def = project_def();
    size_t before = malloced();
    Arena arena = {0};
    disturb_float_mode();
    arena_begin(&arena);
    uint64_t scene = play_scene(PROJECT_SCENE, &def, 100), crowd = play_crowd(&def, 64, 10);
    arena_end(&arena);
    assert_true(scene && scene == play_scene(PROJECT_SCENE, &def, 100));
    assert_true(crowd && crowd == play_crowd(&def, 64, 10));
    assert_true(arena.calls > 1000);
    /* The C library keeps a little for each thread. */
    assert_in_range(arena.most_malloced, 0, before + 2048);
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    GaitWorldDef def = project_def();
    const char *seeds = getenv("GAIT_FUZZ_SEEDS");
    size_t trials = seeds ? strtoul(seeds, NULL, 10) : 20, calls = 0;
    for (size_t trial = 0; trial <= trials; trial++) {
        /* The first trial counts the calls, and the others spread their failures over them. */
        Arena arena = {.refused_call = trial ? 1 + (trial - 1) * calls / (trials + 1) : 0};
        arena_begin(&arena);
        GaitScene *scene;
        GaitStatus status = gait_scene_open(PROJECT_SCENE, &def, &scene);
        if (!trial) calls = arena.calls;
        gait_scene_close(scene);
        arena_end(&arena);
        assert_int_equal(status == GAIT_OK, trial == 0);
    }
}

/* A hull lands on a box that hangs from a rope. */
static GaitStatus play_props(uint64_t *hash) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    GaitWorld *world;
    GaitStatus status = gait_world_create(NULL, &world);
    GaitBodyDef box = gait_body_def_default(), hull = box;
    GaitJointDef rope = gait_joint_def_default(GAIT_ROPE);
    GaitSnapshot snapshot = {0};
    box.mass = hull.mass = 5;
    hull.shape = GAIT_HULL, hull.vertices = corners, hull.vertex_count = 4, hull.position.y = 0.5;
    rope.point.y = 3;
    if (!status) status = gait_world_add_body(world, &box, &rope.body);
    if (!status) status = gait_world_add_body(world, &hull, NULL);
    if (!status) status = gait_world_add_joint(world, &rope, NULL);
    for (int tick = 0; !status && tick < 10; tick++) status = gait_world_step(world);
    if (!status) status = gait_world_snapshot(world, &snapshot);
    if (!status) status = gait_world_step(world);
    if (!status) status = gait_world_restore(world, snapshot.bytes, snapshot.size);
    *hash = snapshot.hash;
    gait_snapshot_free(&snapshot);
    gait_world_destroy(world);
    return status;
}

static uint64_t hash_of_props_or_skip(void) {
    uint64_t hash;
    GaitStatus status = play_props(&hash);
    if (status == GAIT_REFUSED && !getenv("CI")) skip();
    assert_int_equal(status, GAIT_OK);
    return hash;
}

static void props_use_the_hosts_memory_in_any_mode_and_report_running_out(void **state) {
    (void)state;
    uint64_t expected = hash_of_props_or_skip(), hash;
    for (size_t refused = 0, calls = 0; refused <= calls; refused++) {
        Arena arena = {.refused_call = refused};
        disturb_float_mode();
        arena_begin(&arena);
        GaitStatus status = play_props(&hash);
        arena_end(&arena);
        if (!refused) calls = arena.calls;
        assert_true(status ? refused : hash == expected);
    }
}

/* As a host with a Jolt of its own has, and exports: JPH::Allocate. */
/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): as it is in Jolt */
__attribute__((visibility("default"))) void *hosts_allocate __asm__("_ZN3JPH8AllocateE");

static void jolt_shares_no_symbol_with_the_host(void **state) {
    (void)state;
    hash_of_props_or_skip();
    assert_ptr_equal(dlsym(RTLD_DEFAULT, "_ZN3JPH8AllocateE"), &hosts_allocate);
    assert_null(hosts_allocate);
    assert_null(dlsym(RTLD_DEFAULT, "_ZN3JPH4FreeE"));
}

static void gaits_own_threads_give_the_bits_of_one(void **state) {
    (void)state;
    GaitWorldDef def = gait_world_def_default();
    uint64_t expected = play_crowd(&def, CROWD, CROWD_TICKS);
    assert_true(expected);
    for (def.threads = 2; def.threads <= 4; def.threads++)
        assert_int_equal(play_crowd(&def, CROWD, CROWD_TICKS), expected);
}

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (const struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

typedef struct JobSystem {
    bool threaded;
    int runs, most_jobs, most_threads;
} JobSystem;

typedef struct HostJob {
    GaitJob *job;
    void *context;
    int index;
    pthread_t thread;
} HostJob;

static void *run_disturbed(void *argument) {
    const HostJob *job = argument;
    disturb_float_mode();
    uint64_t mode = float_mode();
    job->job(job->context, job->index);
    return float_mode() == mode ? argument : NULL;
}

static void run_jobs(void *user, GaitJob *job, void *context, int count) {
    JobSystem *system = user;
    system->runs++;
    if (count > system->most_jobs) system->most_jobs = count;
    if (count_threads() > system->most_threads) system->most_threads = count_threads();
    HostJob jobs[4];
    for (int i = count; i-- > 0;) {
        jobs[i] = (HostJob){.job = job, .context = context, .index = i};
        if (system->threaded)
            assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_disturbed, jobs + i), 0);
        else
            job(context, i);
    }
    for (int i = 0; system->threaded && i < count; i++) {
        void *kept_its_mode;
        pthread_join(jobs[i].thread, &kept_its_mode);
        assert_non_null(kept_its_mode);
    }
}

static void the_hosts_jobs_give_the_same_bits_in_any_order_and_mode(void **state) {
    (void)state;
    GaitWorldDef def = gait_world_def_default();
    uint64_t expected = play_crowd(&def, CROWD, CROWD_TICKS);
    int threads = count_threads();
    for (int threaded = 0; threaded < 2; threaded++) {
        JobSystem system = {.threaded = threaded};
        def.threads = 4;
        def.jobs = (GaitJobs){run_jobs, &system};
        assert_int_equal(play_crowd(&def, CROWD, CROWD_TICKS), expected);
        assert_true(system.runs >= CROWD_TICKS);
        assert_int_equal(system.most_jobs, 4);
        if (!threaded) assert_true(system.most_threads <= threads);
    }
}

static void a_scene_uses_the_hosts_jobs_too(void **state) {
    (void)state;
    const ArchiveFile archive[] = {
        {"/crowd.lua", .bytes = "return require('gait').scene { setup = function(world)\n"
                                "for i = 1, 512 do world:character { position = { i, 0, 0 } } end\n"
                                "end }"},
        {0}};
    JobSystem system = {0};
    GaitWorldDef def = gait_world_def_default();
    def.threads = 2;
    def.files = archive_files(archive);
    def.jobs = (GaitJobs){run_jobs, &system};
    assert_true(play_scene("crowd.lua", &def, 1));
    assert_int_equal(system.most_jobs, 2);
}

static void a_fork_goes_on_with_a_world_that_had_threads(void **state) {
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* it mistakes a fork's new thread for one of the parent's */
#endif
    GaitWorldDef def = gait_world_def_default();
    def.threads = 2;
    GaitWorld *world;
    assert_int_equal(gait_world_create(&def, &world), GAIT_OK);
    GaitCharacterDef character = gait_character_def_default();
    for (int i = 0; i < CROWD; i++) {
        GaitCharacterId id;
        character.position.x = i;
        assert_int_equal(gait_world_add_character(world, &character, &id), GAIT_OK);
    }
    assert_int_equal(gait_world_step(world), GAIT_OK);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        bool right = gait_world_step(world) == GAIT_OK && count_threads() == 2;
        gait_world_destroy(world);
        _exit(!right);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    gait_world_destroy(world);
}

typedef struct Log {
    char text[200];
    uint64_t float_mode;
} Log;

static void write_log(void *user, const char *line) {
    Log *log = user;
    snprintf(log->text, sizeof log->text, "%s", line);
    log->float_mode = float_mode();
}

static void a_project_plays_from_an_archive_as_from_the_disk(void **state) {
    (void)state;
    for (const ArchiveFile *file = PROJECT; file->path; file++) {
        char path[100];
        snprintf(path, sizeof path, "disk%s", file->path);
        for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
            *slash = 0;
            mkdir(path, 0700);
        }
        write_bytes_to(path, file->bytes, file->size ? file->size : strlen(file->bytes));
    }
    GaitWorldDef disk = gait_world_def_default(), archive = project_def();
    Log log = {0};
    archive.log = (GaitLog){write_log, &log};
    uint64_t expected = play_scene("disk/" PROJECT_SCENE, &disk, 100);
    assert_true(expected);
    assert_int_equal(play_scene(PROJECT_SCENE, &archive, 100), expected);
    assert_string_equal(log.text, "moon\t0.5");
}

static void assert_refused(const ArchiveFile *archive, const char *name, const char *reason) {
    GaitWorldDef def = gait_world_def_default();
    def.files = archive_files(archive);
    GaitScene *scene;
    assert_int_not_equal(gait_scene_open(name, &def, &scene), GAIT_OK);
    if (!strstr(gait_scene_error(scene), reason)) fail_msg("%s", gait_scene_error(scene));
    gait_scene_close(scene);
}

static void an_archive_hides_the_disk_and_its_failures_name_the_file(void **state) {
    (void)state;
    write_text("on_disk.lua", "return require('gait').scene {}");
    const ArchiveFile archive[] = {{"/damaged.lua", .size = 9}, {"/damaged.glb", .size = 9}, {0}};
    assert_refused(archive, "on_disk.lua", "on_disk.lua");
    assert_refused(archive, "../../on_disk.lua", "on_disk.lua");
    assert_refused(archive, "damaged.lua", "damaged.lua: the file could not be read");
    assert_refused(archive, "damaged.glb", "damaged.glb: the file could not be read");
}

static void a_new_version_in_an_archive_is_reloaded(void **state) {
    (void)state;
#define PRINTING(word) "return require('gait').scene { update = function() print '" word "' end }"
    ArchiveFile archive[] = {{"/main.lua", .bytes = PRINTING("old")}, {0}};
    Log log = {0};
    GaitWorldDef def = gait_world_def_default();
    def.files = archive_files(archive);
    def.log = (GaitLog){write_log, &log};
    GaitScene *scene;
    assert_int_equal(gait_scene_open("main.lua", &def, &scene), GAIT_OK);
    archive[0] = (ArchiveFile){"/main.lua", .bytes = PRINTING("new"), .version = 1};
    assert_int_equal(gait_world_reload(gait_scene_world(scene)), GAIT_OK);
    assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    assert_string_equal(log.text, "new");
    gait_scene_close(scene);
}

static void the_hosts_float_mode_changes_no_bit_and_is_kept(void **state) {
    (void)state;
    GaitWorldDef def = project_def();
    Log log = {0};
    def.log = (GaitLog){write_log, &log};
    def.threads = 2;
    uint64_t scene = play_scene(PROJECT_SCENE, &def, 200), crowd = play_crowd(&def, 512, 10);
    disturb_float_mode();
    uint64_t mode = float_mode();
    uint64_t other_scene = play_scene(PROJECT_SCENE, &def, 200);
    uint64_t other_crowd = play_crowd(&def, 512, 10), mode_after = float_mode();
    restore_float_mode();
    assert_true(scene && scene == other_scene);
    assert_true(crowd && crowd == other_crowd);
    assert_int_equal(mode_after, mode);
    assert_int_equal(log.float_mode, mode);
}

static void runaways_of_each_kind_are_stopped(void **state) {
    (void)state;
    assert_true(play_runaway("while true do local _ = {} end"));
    assert_true(play_runaway("local function f(n) if n > 0 then f(n - 1) end end "
                             "while true do f(5000) end"));
    assert_true(play_runaway("while true do print 'again' end"));
}

static void no_signal_is_taken_and_nothing_is_written(void **state) {
    (void)state;
    struct sigaction before[NSIG] = {0}, after = {0};
    for (int signal = 1; signal < NSIG; signal++) sigaction(signal, NULL, before + signal);
    FILE *terminal = tmpfile();
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    fflush(NULL);
    dup2(fileno(terminal), STDOUT_FILENO);
    dup2(fileno(terminal), STDERR_FILENO);
    bool stopped = play_runaway("print 'hello' while true do end");
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    assert_true(stopped);
    assert_int_equal(lseek(fileno(terminal), 0, SEEK_END), 0);
    fclose(terminal);
    for (int signal = 1; signal < NSIG; signal++)
        if (sigaction(signal, NULL, &after) == 0)
            assert_ptr_equal(after.sa_handler, before[signal].sa_handler);
}

static void the_players_rig_is_looked_for_in_the_hosts_files(void **state) {
    (void)state;
    GaitWorldDef def = project_def();
    def.rig = "/game/lost.glb";
    GaitScene *scene;
    assert_int_not_equal(gait_scene_open(PROJECT_SCENE, &def, &scene), GAIT_OK);
    assert_non_null(strstr(gait_scene_error(scene), "lost.glb: there is no such file"));
    gait_scene_close(scene);
}

/* A host that waits for a signal blocks it, and would die if a thread of Gait's took it. */
static void gaits_threads_leave_signals_to_the_host(void **state) {
    (void)state;
    GaitWorldDef def = project_def();
    GaitScene *scene;
    assert_int_equal(gait_scene_open(PROJECT_SCENE, &def, &scene), GAIT_OK);
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    kill(getpid(), SIGUSR1);
    gait_scene_close(scene);
    assert_int_equal(sigwaitinfo(&wanted, NULL), SIGUSR1);
}

int main(void) {
    alarm(PATIENCE_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_signal_is_taken_and_nothing_is_written),
        cmocka_unit_test(the_players_rig_is_looked_for_in_the_hosts_files),
        cmocka_unit_test(gaits_threads_leave_signals_to_the_host),
        cmocka_unit_test(all_memory_comes_from_the_host_and_goes_back),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(props_use_the_hosts_memory_in_any_mode_and_report_running_out),
        cmocka_unit_test(jolt_shares_no_symbol_with_the_host),
        cmocka_unit_test(gaits_own_threads_give_the_bits_of_one),
        cmocka_unit_test(the_hosts_jobs_give_the_same_bits_in_any_order_and_mode),
        cmocka_unit_test(a_scene_uses_the_hosts_jobs_too),
        cmocka_unit_test(a_fork_goes_on_with_a_world_that_had_threads),
        cmocka_unit_test(a_project_plays_from_an_archive_as_from_the_disk),
        cmocka_unit_test(an_archive_hides_the_disk_and_its_failures_name_the_file),
        cmocka_unit_test(a_new_version_in_an_archive_is_reloaded),
        cmocka_unit_test(the_hosts_float_mode_changes_no_bit_and_is_kept),
        cmocka_unit_test(runaways_of_each_kind_are_stopped)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
