/* Model files that a test writes into a scratch folder, which is its working directory. */
#pragma once

#include "import/model.h"
#include "test.h"

/* For cmocka_run_group_tests. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_bytes_to(const char *path, const void *bytes, size_t size);

/* Single quotes become double ones, so that JSON stays legible in C. */
__attribute__((format(printf, 2, 3))) void write_text(const char *path, const char *format, ...);

/* Fails the test, with the loader's message, if it does not load. */
Model *load(const char *path);

/* The message must start with the path, and hold `cause`. */
void assert_refused(const char *path, const char *cause);

void assert_vector_near(vec3s actual, vec3s expected, double tolerance);

/* Over a share of the clip, in the frame of the model. */
vec3s root_travel(const Model *model, const Clip *clip, float share);
