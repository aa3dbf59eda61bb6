/* A model file as triangles, materials, a skeleton and clips. Immutable once loaded, and shared. */
#pragma once

#include "animation/rig/clip.h"
#include "collision/mesh/mesh.h"

#define MODEL_MAX_FILE_BYTES (1 << 30)
#define MODEL_MAX_BINDINGS 256
#define NO_IMAGE (-1)
#define NO_PART (-1)

typedef struct ModelVertex {
    vec3s position, normal;
    float uv[2]; /* (0, 0) is the first pixel of the image's top row; images repeat */
    /* In a rigged model: indices into `bindings`, and their shares, which add up to 1. */
    uint8_t bindings[4];
    float weights[4];
    uint8_t color[4]; /* linear RGBA that multiplies the material's; white if the file has none */
} ModelVertex;

/* A run of triangles with one material, anticlockwise seen from outside. */
typedef struct ModelPart {
    size_t first_vertex, vertex_count;
    size_t first_index, index_count; /* the indices count from the model's first vertex */
    int32_t material;                /* always valid */
    int32_t node;                    /* the joint that holds it in the file */
    int32_t next_of_node;            /* see `first_parts` */
    bool flat;                       /* its vertices have no normals */
    bool mirrored; /* by its joint, so that it winds the other way until it is posed */
} ModelPart;

/* A loose edge, which belongs to no face. A curve is exported as these. */
typedef struct ModelEdge {
    vec3s ends[2]; /* in its node's frame */
    int32_t node;
} ModelEdge;

typedef enum AlphaMode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

typedef struct ModelMaterial {
    float color[4]; /* linear RGBA, multiplied by the image */
    int32_t image;  /* of the base colour, or NO_IMAGE */
    bool double_sided;
    AlphaMode alpha_mode;
    float alpha_cutoff; /* a mask is not drawn where its alpha is below this */
} ModelMaterial;

/* Still encoded, so that a world which is never drawn does not pay for its pixels. */
typedef struct ModelImage {
    unsigned char *bytes;
    size_t size;
    char *name; /* by which the file's materials call it, or NULL */
} ModelImage;

/* Ties vertices to a joint: they move by the joint's matrix times `inverse_bind`. */
typedef struct ModelBinding {
    mat4s inverse_bind;
    int32_t joint;
} ModelBinding;

/* What an exporter has done to the names of the objects. */
typedef enum Naming {
    NAMING_KEPT,
    NAMING_OBJ,           /* spaces may have become underscores, and a child is a group of faces */
    NAMING_OBJ_WITH_MESH, /* as well, a name may end in an underscore and the name of its mesh */
} Naming;

/* Why a rig is not a humanoid. */
typedef struct HumanoidFault {
    HumanoidJoint joint;
    const char *cause; /* in static storage, to follow the joint's name */
} HumanoidFault;

typedef struct Model {
    ARRAY(ModelVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(ModelPart) parts;
    ARRAY(ModelEdge) edges;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelImage) images;
    /* None in a model from model_load, whose vertices are already in place. In a rigged model
     * every vertex is skinned: a rigid part or a prop has one binding at full weight. */
    ARRAY(ModelBinding) bindings;
    Rig rig;        /* every node of the file is a joint */
    vec3s min, max; /* bounds at rest */
    /* From model_load alone: for each joint, the first of a chain of its parts, or NO_PART. */
    int32_t *first_parts;
    size_t nodes_outside_scene; /* the last of the joints, which are there only for a skin */
    Naming naming;
    bool is_motion_capture; /* its one clip starts anywhere in a room, and its rest is no pose */
    /* From model_load_rigged alone: */
    float height; /* of a humanoid from its soles to its crown, or else of its bounds */
    HumanoidFault humanoid_fault;
    int references;
} Model;

/* Where a load finds its files, and which it has looked for. */
typedef struct ModelFiles {
    const struct Files *from; /* NULL for the disk */
    ARRAY(char *) named;      /* the paths of those that a model names, even of missing ones */
} ModelFiles;

void model_files_free(ModelFiles *files);

/* Loads a model file as scenery, with node transforms and the rest pose baked in. The caller holds
 * the one reference. On failure `message` names the file and the cause. With no `files`, it reads
 * the disk. */
GaitStatus model_load(ModelFiles *files, const char *path, Model **out, char *message,
                      size_t capacity);

static inline vec3s model_corner(const Model *model, size_t index) {
    return model->vertices.items[model->indices.items[index]].position;
}

/* False when memory runs out. Those past MESH_MAX_TRIANGLES are dropped, as most are never used. */
bool model_add_edge(Model *model, ModelEdge edge);

/* Square to the triangle whose corners start at `first_index`, and as long as twice its area. */
vec3s model_face_vector(const Model *model, size_t first_index);

Model *model_retain(Model *model);
void model_release(Model *model);

/* All the triangles of a model from model_load. The caller holds the one reference. */
GaitStatus model_collision_mesh(const Model *model, float scale, Mesh **out);

/* The model with a normal on every vertex, for drawing: each triangle of a flat part is given
 * corners of its own. `indices` takes as many as the model has, in the same order. */
size_t model_shaded_vertex_count(const Model *model);
void model_shade(const Model *model, ModelVertex *vertices, uint32_t *indices);

/* A matrix for each binding, from one for each joint. */
void model_skin_matrices(const Model *model, const mat4s *joints, mat4s *skin);

/* 8-bit sRGB with alpha, top row first, for the caller to memory_free(). NULL if it cannot be
 * decoded: the material's colour then stands alone. */
unsigned char *model_image_decode(const ModelImage *image, int *width, int *height);
