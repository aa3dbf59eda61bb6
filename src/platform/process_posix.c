#include "platform/process.h"

#ifdef __EMSCRIPTEN__

ProcessResult process_run(const ProcessDef *def, ProcessOutput *output) {
    (void)def;
    (void)output;
    return PROCESS_NOT_STARTED;
}

#else

#include "platform/clock.h"
#include "platform/process_output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static bool redirect(posix_spawn_file_actions_t *actions, int channel) {
    return posix_spawn_file_actions_adddup2(actions, channel, STDIN_FILENO) == 0 &&
           posix_spawn_file_actions_adddup2(actions, channel, STDOUT_FILENO) == 0 &&
           posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) ==
               0 &&
           posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1) == 0;
}

static bool start(const char *program, int channel, pid_t *child) {
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    /* In a group of its own, it misses a Ctrl-C that the host means to survive. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    char *arguments[] = {(char *)program, NULL};
    bool started = redirect(&actions, channel) &&
                   posix_spawn(child, program, &actions, &attributes, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return started;
}

/* False once the deadline has passed. */
static bool wait_until_ready(int channel, short event, double deadline) {
    for (int milliseconds; (milliseconds = (int)(1000 * (deadline - clock_now()))) > 0;)
        if (poll(&(struct pollfd){.fd = channel, .events = event}, 1, milliseconds) > 0)
            return true;
    return false;
}

static bool has_hung_up(ssize_t count) {
    return count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

static ProcessResult exchange(int channel, const ProcessDef *def, ProcessOutput *output) {
    double deadline = clock_now() + def->seconds;
    for (size_t sent = 0; sent < def->input_size;) {
        if (!wait_until_ready(channel, POLLOUT, deadline)) return PROCESS_TIMED_OUT;
        ssize_t count = send(channel, (const char *)def->input + sent, def->input_size - sent,
                             MSG_DONTWAIT | MSG_NOSIGNAL);
        if (has_hung_up(count)) break;
        if (count > 0) sent += count;
    }
    shutdown(channel, SHUT_WR);
    for (;;) {
        if (!process_output_reserve(output)) return PROCESS_NO_MEMORY;
        if (!wait_until_ready(channel, POLLIN, deadline)) return PROCESS_TIMED_OUT;
        ssize_t count = recv(channel, output->bytes + output->size, PROCESS_CHUNK, MSG_DONTWAIT);
        if (has_hung_up(count)) return PROCESS_ENDED;
        if (count > 0) output->bytes[output->size += count] = 0;
    }
}

/* A child that the host has reaped is not signalled, since its id may be another's by now. */
static void stop(pid_t child) {
    if (waitpid(child, NULL, WNOHANG) != 0) return;
    kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
}

ProcessResult process_run(const ProcessDef *def, ProcessOutput *output) {
    /* Writing to a pipe whose reader has died would raise SIGPIPE in the host. */
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return PROCESS_NOT_STARTED;
    pid_t child;
    bool started = start(def->program, ends[1], &child);
    close(ends[1]);
    ProcessResult result = started ? exchange(ends[0], def, output) : PROCESS_NOT_STARTED;
    if (started) stop(child);
    close(ends[0]);
    return result;
}

#endif
