/* The meshes and materials of rigs and of bodies from model files, for your own renderer. */
#pragma once

#include "gait/body.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitVertex {
    float position[3], normal[3];
    float uv[2]; /* (0, 0) is the first pixel of the image's top row; images repeat */
    /* In a rig: indices into the model's bindings, and their weights, which add up to 1. */
    uint8_t bindings[4];
    float weights[4];
    uint8_t color[4]; /* linear RGBA that multiplies the material's */
} GaitVertex;

/* A run of triangles with one material, anticlockwise seen from outside. */
typedef struct GaitModelPart {
    size_t first_index, index_count;
    int material;
} GaitModelPart;

typedef enum GaitAlphaMode { GAIT_ALPHA_OPAQUE, GAIT_ALPHA_MASK, GAIT_ALPHA_BLEND } GaitAlphaMode;

typedef struct GaitMaterial {
    float color[4]; /* linear RGBA, multiplied by the image */
    int image;      /* of the base colour, or -1 */
    bool double_sided;
    GaitAlphaMode alpha_mode;
    float alpha_cutoff; /* a mask is not drawn where its alpha is below this */
} GaitMaterial;

/* Still encoded, as PNG, JPEG, WebP or whatever the file had. */
typedef struct GaitImage {
    const void *bytes;
    size_t size;
} GaitImage;

/* A skinning matrix is the joint's matrix times `inverse_bind`. */
typedef struct GaitBinding {
    int joint;
    float inverse_bind[16]; /* by columns */
} GaitBinding;

typedef struct GaitModel {
    /* Never given to another model of this world. Keep your own buffers by it: all who have one rig
     * share it, and a reload that changes the file changes it. */
    uint64_t id;
    const GaitVertex *vertices;
    const uint32_t *indices; /* three for each triangle */
    const GaitModelPart *parts;
    const GaitMaterial *materials;
    const GaitImage *images;
    const GaitBinding *bindings; /* at most 256; none for a body */
    size_t vertex_count, index_count, part_count, material_count, image_count, binding_count;
} GaitModel;

/* Each returns NULL if there is no rig, or if the body came from no model file. A model lasts until
 * the next call that changes the world. Draw a body's at that body's "scale". */
GAIT_API GaitStatus gait_character_model(GaitWorld *world, GaitCharacterId character,
                                         const GaitModel **out);
GAIT_API GaitStatus gait_body_model(GaitWorld *world, GaitBodyId body, const GaitModel **out);

/* What a mesh, a hull or a height field collides with, in its own frame: x, y, z for each of three
 * corners. Another shape has none. Unlike other lists, it writes none unless there is room for all.
 */
GAIT_API GaitStatus gait_body_triangles(const GaitWorld *world, GaitBodyId body,
                                        float (*triangles)[9], size_t capacity, size_t *count);

/* A height field's own samples, which last as long as the body does. A hole is a height of NaN, and
 * `holes` is NULL. Another shape has no rows or columns. */
GAIT_API GaitStatus gait_body_heights(const GaitWorld *world, GaitBodyId body, GaitHeights *out);

/* Owned by the caller, who gives it to gait_pixels_free. */
typedef struct GaitPixels {
    int width, height;
    uint8_t *rgba; /* sRGB, top row first */
} GaitPixels;

/* GAIT_BAD_DATA if it cannot be decoded. It needs no world, and so leaves no message. */
GAIT_API GaitStatus gait_image_decode(const GaitImage *image, GaitPixels *out);
GAIT_API void gait_pixels_free(GaitPixels *pixels);

#ifdef __cplusplus
}
#endif
