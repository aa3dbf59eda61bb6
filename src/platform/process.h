/* Runs another program as a filter. The host is not forked, and its signals are left alone. */
#pragma once

#include <stddef.h>

#ifdef _WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

typedef enum ProcessResult {
    PROCESS_ENDED, /* well or badly: a host may reap the exit status, so only the output tells */
    PROCESS_NOT_STARTED,
    PROCESS_TIMED_OUT,
    PROCESS_NO_MEMORY, /* for its output */
} ProcessResult;

typedef struct ProcessDef {
    const char *program; /* a path; it is given no arguments */
    const void *input;   /* it must read all of this before it writes much */
    size_t input_size;
    int seconds; /* after which it is killed */
} ProcessDef;

/* Followed by a zero byte. Whatever the result, `bytes` is for memory_free. */
typedef struct ProcessOutput {
    unsigned char *bytes;
    size_t size, capacity;
} ProcessOutput;

/* The program has default signal handlers and none of the host's descriptors. What it writes to
 * standard error is discarded. `output` starts as all zero. */
ProcessResult process_run(const ProcessDef *def, ProcessOutput *output);
