#include "platform/process.h"

#include "platform/disk.h"
#include "platform/process_output.h"

#include <windows.h>

typedef struct Timeout {
    HANDLE child;
    bool passed;
} Timeout;

/* `streams` are its standard input, output and error, and all that it inherits. */
static HANDLE start(const char *program, HANDLE streams[3]) {
    wchar_t path[FILE_PATH_MAX];
    if (!disk_widen(program, path)) return NULL;
    for (int i = 0; i < 3; i++)
        if (!SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            return NULL;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]},
                              .lpAttributeList = memory_alloc(size)};
    PROCESS_INFORMATION child = {0};
    if (startup.lpAttributeList &&
        InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        if (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      streams, 3 * sizeof(HANDLE), NULL, NULL) &&
            CreateProcessW(path, NULL, NULL, NULL, TRUE,
                           EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, NULL, NULL,
                           &startup.StartupInfo, &child))
            CloseHandle(child.hThread);
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    memory_free(startup.lpAttributeList);
    return child.hProcess;
}

/* Pipes cannot be read with a timeout, but they break when the child dies. */
static void CALLBACK time_out(void *context, BOOLEAN fired) {
    Timeout *timeout = context;
    timeout->passed = fired;
    TerminateProcess(timeout->child, 1);
}

static void write_all(HANDLE pipe, const char *bytes, size_t size) {
    for (DWORD count; size > 0; bytes += count, size -= count)
        if (!WriteFile(pipe, bytes, size < PROCESS_CHUNK ? size : PROCESS_CHUNK, &count, NULL))
            return;
}

static ProcessResult read_all(HANDLE pipe, ProcessOutput *output) {
    for (DWORD count; process_output_reserve(output); output->bytes[output->size += count] = 0)
        if (!ReadFile(pipe, output->bytes + output->size, PROCESS_CHUNK, &count, NULL))
            return PROCESS_ENDED;
    return PROCESS_NO_MEMORY;
}

static void close_handle(HANDLE handle) {
    if (handle && handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
}

ProcessResult process_run(const ProcessDef *def, ProcessOutput *output) {
    HANDLE to_child = NULL, from_child = NULL, timer = NULL;
    HANDLE streams[3] = {
        [2] = CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL)};
    Timeout timeout = {0};
    if (CreatePipe(&streams[0], &to_child, NULL, PROCESS_CHUNK) &&
        CreatePipe(&from_child, &streams[1], NULL, PROCESS_CHUNK))
        timeout.child = start(def->program, streams);
    for (int i = 0; i < 3; i++) close_handle(streams[i]);

    bool running = timeout.child && CreateTimerQueueTimer(&timer, NULL, time_out, &timeout,
                                                          def->seconds * 1000, 0, 0);
    if (running) write_all(to_child, def->input, def->input_size);
    close_handle(to_child);
    ProcessResult result = running ? read_all(from_child, output) : PROCESS_NOT_STARTED;
    close_handle(from_child);
    if (running) DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE);
    if (timeout.child) TerminateProcess(timeout.child, 1);
    close_handle(timeout.child);
    return timeout.passed ? PROCESS_TIMED_OUT : result;
}
