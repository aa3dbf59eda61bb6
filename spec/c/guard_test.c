/* The guard against runaway scripts, on the threads and in the processes that programs give it. */
#include "files.h"
#include "gait/scene.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A guard that does not act would hang the test. */
enum { PATIENCE_SECONDS = 60 };

/* Its first tick returns, and its second never would. */
static GaitScene *open_scene(void) {
    write_text("loop.lua", "return require('gait').scene { update = function(self, world)\n"
                           "  while world.tick > 1 do end end }");
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    assert_int_equal(gait_scene_open("loop.lua", &settings, &scene), GAIT_OK);
    return scene;
}

static bool was_stopped(const GaitScene *scene) {
    return strstr(gait_scene_error(scene), "ran for too long") != NULL;
}

static void *step_with_signals_blocked(void *scene) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    gait_world_step(gait_scene_world(scene));
    return NULL;
}

static void a_runaway_is_stopped_when_each_tick_has_a_new_thread(void **state) {
    (void)state;
    GaitScene *scene = open_scene();
    for (int tick = 0; tick < 2; tick++) {
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, step_with_signals_blocked, scene), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
    }
    assert_true(was_stopped(scene));
    gait_scene_close(scene);
}

static void a_runaway_is_stopped_in_a_forked_child(void **state) {
    (void)state;
    GaitScene *scene = open_scene();
    assert_int_equal(gait_world_step(gait_scene_world(scene)), GAIT_OK);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        gait_world_step(gait_scene_world(scene));
        _exit(!was_stopped(scene));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    gait_scene_close(scene);
}

int main(void) {
    alarm(PATIENCE_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runaway_is_stopped_when_each_tick_has_a_new_thread),
        cmocka_unit_test(a_runaway_is_stopped_in_a_forked_child)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
