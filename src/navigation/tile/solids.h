/* The heights at which a character's feet cannot be, on the line through each cell's centre.
 *
 * Recast's own rasteriser would make voxels of the bodies. But a capsule rolls over cracks, and on
 * a slope it rests on ground that is uphill of its centre, so voxels misjudge where it can go. Here
 * the capsule itself is put on each triangle. The result does not depend on their order. */
#pragma once

#include "navigation/tile/geometry.h"

/* Heights are the world's. */
typedef struct CellSpan {
    double bottom, top;
    /* The next three are of a character that stands at the top. */
    float contact;   /* how far above its feet it touches; see contact_is_floor */
    uint32_t layers; /* the costed ones, of what it touches or of a trigger */
    bool on_face;    /* and not on an edge */
    double tread;    /* what `top` would be, if there were only faces that it can walk on */
    uint32_t next;   /* above it; 0 for none */
} CellSpan;

typedef struct Solids {
    ARRAY(CellSpan) spans; /* the first is never used */
    uint32_t *first[3];    /* the lowest span of each cell, for each PieceKind */
} Solids;

/* Into one that is all zero. False when memory runs out. It has to be freed either way. */
bool solids_rasterise(Solids *solids, const CellGrid *grid, const TileGeometry *geometry);
void solids_free(Solids *solids);

/* The part along up of the normal of a contact that is so far above a character's feet. */
static inline float contact_normal_y(const CellGrid *grid, float contact) {
    return 1 - contact / grid->radius;
}

static inline bool contact_is_floor(const CellGrid *grid, float contact) {
    return contact_normal_y(grid, contact) >= grid->profile.min_floor_y;
}
