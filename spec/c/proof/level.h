/* A model file as the place of a trial. */
#pragma once

#include "trial.h"

/* Keeps `path`. On failure it prints why. */
bool level_load(Level *level, const char *path);
void level_free(Level *level);
