/* A height field: a mesh that keeps a grid of heights, and makes triangles as they are needed. */
#pragma once

#include "base/text.h"
#include "collision/mesh/mesh.h"

/* Samples along each side. */
#define HEIGHTFIELD_MAX_SIDE 8193

/* In metres. The greatest size holds for the length of a side, and for a height either way. */
#define HEIGHTFIELD_MIN_SPACING 1e-3
#define HEIGHTFIELD_MAX_SIZE 1e6

typedef struct HeightfieldDef {
    const float *heights;
    /* NULL, or a flag for each sample. A hole removes every triangle that has it as a corner, and
     * its height is not read. */
    const bool *holes;
    size_t count, columns;
    float spacing;
} HeightfieldDef;

/* Copies the samples. The caller holds the one reference. Unless memory runs out, a failure adds
 * its cause to `error`. GAIT_BAD_VALUE: ragged rows, under two rows or columns, a height or a
 * spacing that is out of range, or nothing but holes. GAIT_TOO_LARGE: a side is too long. */
GaitStatus heightfield_create(const HeightfieldDef *def, Mesh **out, Text *error);

const HeightGrid *heightfield_grid(const Mesh *heightfield);
