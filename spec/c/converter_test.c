/* What starting the FBX converter, or any other program, leaves alone in the host. */
#include "files.h"
#include "gait/scene.h"
#include "platform/memory.h"
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, MORE_THAN_A_SOCKET_HOLDS = 4 << 20 };

static const char *const FLOOR =
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
    "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: -900,0,-900,0,0,900,900,0,-900\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Model: 2, 'Model::Floor', 'Mesh' {\nVersion: 232\n}\n}\n"
    "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n";

static GaitStatus open_model(const char *path) {
    GaitScene *scene;
    GaitWorldDef settings = gait_world_def_default();
    GaitStatus status = gait_scene_open(path, &settings, &scene);
    gait_scene_close(scene);
    return status;
}

static void leave_a_trace(void) { close(creat("trace", 0600)); }

static void report_crash(int signal) {
    leave_a_trace();
    _exit(signal);
}

static void a_crash_in_the_converter_runs_none_of_the_hosts_handlers(void **state) {
    (void)state;
    write_text("own_parent.fbx", "%sC: 'OO',2,2\n}\n", FLOOR);
    write_text("floor.fbx", "%s}\n", FLOOR);
    pthread_atfork(leave_a_trace, NULL, NULL);
    signal(SIGABRT, report_crash);
    signal(SIGSEGV, report_crash);
    assert_int_not_equal(open_model("own_parent.fbx"), GAIT_OK);
    assert_int_equal(open_model("floor.fbx"), GAIT_OK);
    assert_int_not_equal(access("trace", F_OK), 0);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void reap_all(int signal) {
    (void)signal;
    while (waitpid(-1, NULL, WNOHANG) > 0) continue;
}

static void fbx_loads_whatever_the_host_does_with_its_children(void **state) {
    (void)state;
    write_text("floor.fbx", "%s}\n", FLOOR);
    void (*const handlers[])(int) = {SIG_IGN, reap_all, SIG_DFL};
    for (size_t i = 0; i < 3; i++) {
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = handlers[i]}, NULL);
        assert_int_equal(open_model("floor.fbx"), GAIT_OK);
    }
}

/* The script is given more input than fits between the processes. */
static ProcessResult run_script(const char *script, int seconds, ProcessOutput *output) {
    write_text("script", "#!/bin/sh\n%s\n", script);
    chmod("script", 0700);
    void *input = calloc(MORE_THAN_A_SOCKET_HOLDS, 1);
    *output = (ProcessOutput){0};
    ProcessResult result =
        process_run(&(ProcessDef){"./script", input, MORE_THAN_A_SOCKET_HOLDS, seconds}, output);
    free(input);
    return result;
}

static void assert_prints(const char *script, const char *expected) {
    ProcessOutput output;
    assert_int_equal(run_script(script, PATIENCE_SECONDS, &output), PROCESS_ENDED);
    assert_string_equal((const char *)output.bytes, expected);
    memory_free(output.bytes);
}

static void a_program_has_none_of_the_hosts_descriptors_or_signal_settings(void **state) {
    (void)state;
    int descriptor = dup2(STDOUT_FILENO, 77);
    assert_prints("test -e /proc/$$/fd/77 || readlink /proc/$$/fd/2", "/dev/null\n");
    close(descriptor);

    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    signal(SIGUSR2, SIG_IGN);
    assert_prints("kill -USR1 $$; echo survived", "");
    assert_prints("kill -USR2 $$; echo survived", "");
}

static void a_program_runs_in_a_host_that_has_closed_its_input(void **state) {
    (void)state;
    close(STDIN_FILENO);
    assert_prints("wc -c", "4194304\n");
}

static void a_program_that_hangs_is_killed(void **state) {
    (void)state;
    ProcessOutput output;
    assert_int_equal(run_script("exec sleep 600", 1, &output), PROCESS_TIMED_OUT);
    memory_free(output.bytes);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

int main(void) {
    alarm(PATIENCE_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_in_the_converter_runs_none_of_the_hosts_handlers),
        cmocka_unit_test(fbx_loads_whatever_the_host_does_with_its_children),
        cmocka_unit_test(a_program_has_none_of_the_hosts_descriptors_or_signal_settings),
        cmocka_unit_test(a_program_runs_in_a_host_that_has_closed_its_input),
        cmocka_unit_test(a_program_that_hangs_is_killed)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
