/* Height maps: greyscale PNG files of 16 bits. */
#pragma once

#include "collision/mesh/heightfield.h"
#include "platform/files.h"

/* A pixel is a sample, and the top row is the first. Black is at height 0 and white is at
 * `height_scale`. A pixel that is more than half transparent is a hole. The caller holds the one
 * reference. Unless memory runs out, a failure adds its cause to `error`. */
GaitStatus heightmap_load(const Files *files, const char *path, float spacing, double height_scale,
                          Mesh **out, Text *error);
