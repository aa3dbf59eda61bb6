/* Files that a test writes into a scratch folder, which is its working directory. */
#pragma once

#include "test.h"

/* For cmocka_run_group_tests. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_bytes_to(const char *path, const void *bytes, size_t size);

/* Single quotes become double ones, so that JSON stays legible in C. */
__attribute__((format(printf, 2, 3))) void write_text(const char *path, const char *format, ...);
