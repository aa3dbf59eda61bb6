/* What one frame shows. */
#pragma once

#include "host/geometry.h"
#include "world/camera/eye.h"

typedef enum Pattern {
    PATTERN_NONE,
    PATTERN_GRID,     /* a line each metre, wherever there is no texture */
    PATTERN_BOX_GRID, /* and along the edges of the unit box */
} Pattern;

/* What an item's colour does. */
typedef enum Paint {
    PAINT_TINT, /* multiplies that of each material */
    PAINT_MAIN, /* replaces the main material's */
    PAINT_NONE,
} Paint;

/* Matrices. Each item's start at a multiple of this, as OpenGL may ask for 256 bytes' alignment. */
#define SKIN_ALIGNMENT 4

typedef struct Item {
    const Geometry *geometry;
    Pose pose;
    vec3s scale;
    vec3s color; /* sRGB */
    Paint paint;
    float opacity; /* below 1, it casts no shadow */
    Pattern pattern;
    bool moving;       /* otherwise its shadow is kept from frame to frame */
    bool shadow_only;  /* the eye is inside it */
    bool two_sided;    /* whatever its materials say */
    size_t first_skin; /* where its matrices start in the frame's, if it is skinned */
} Item;

/* Where the viewer's character stands. The ground below it is darkened a little, which shows how
 * high it is where no sun casts a shadow. */
typedef struct BlobShadow {
    Pose pose;
    float radius; /* 0 for none */
} BlobShadow;

typedef struct DrawList {
    Eye eye;
    BlobShadow blob_shadow;
    ARRAY(Item) items;
    ARRAY(mat4s) skins;
} DrawList;

/* From a place given as an offset from the eye, along the world's axes, to clip space. */
mat4s eye_matrix(const Eye *eye, float aspect);
