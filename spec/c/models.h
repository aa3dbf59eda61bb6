/* Loads and measures models for a test. */
#pragma once

#include "import/model.h"
#include "test.h"

/* Fails the test, with the loader's message, if it does not load. */
Model *load(const char *path);

/* The message must start with the path, and hold `cause`. */
void assert_refused(const char *path, const char *cause);

void assert_vector_near(vec3s actual, vec3s expected, double tolerance);

/* Over a share of the clip, in the frame of the model. */
vec3s root_travel(const Model *model, const Clip *clip, float share);
