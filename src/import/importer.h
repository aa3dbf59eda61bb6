/* What the readers of each format share: they describe a file through these calls, which check
 * what they are given. Every call that gives false has written the message. */
#pragma once

#include "import/model.h"

#define NO_SKIN (-1)
#define IMPORT_MAX_VERTICES (3 * (size_t)MESH_MAX_TRIANGLES)

/* A run of the model's bindings. */
typedef struct Skin {
    int32_t first; /* NO_SKIN for a rigid part */
    int32_t count;
} Skin;

/* A file as it was read. Joint 0 stands above all of its nodes. A rigid part's vertices are in its
 * node's frame; a skinned part's `bindings` count from the first of its skin. */
typedef struct Importer {
    ModelFiles *files; /* or NULL */
    const char *path;
    char *message;
    size_t capacity;
    GaitStatus status;
    Model *model;
    ARRAY(Skin) part_skins;
    int32_t stated_joints[HUMANOID_JOINT_COUNT]; /* the file's own map; 0 where it says nothing */
} Importer;

typedef struct Bytes {
    unsigned char *data; /* for the holder to memory_free(); followed by a zero byte */
    size_t size;
} Bytes;

bool bytes_start_with(Bytes bytes, const char *prefix);

/* How a file starts that Git has not fetched, and what to say of it. */
#define GIT_LFS_POINTER "version https://git-lfs"
#define GIT_LFS_ADVICE "it is a Git LFS pointer; run git lfs pull"

typedef struct PartDef {
    const ModelVertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* of triangles; points and lines have none */
    size_t index_count;
    bool flat; /* the vertices have no normals */
    int32_t node;
    int32_t material; /* as the file counts them, one less than the model does; -1 for plain */
    Skin skin;
} PartDef;

/* Reads the file at `path` into `model`. Whatever it gives, import_finish must follow. */
bool import_read(Importer *importer);

/* Hands over the model, or frees it after a failure. */
GaitStatus import_finish(Importer *importer, Model **out);

/* Puts the path in front of the cause, and returns false. */
__attribute__((format(printf, 3, 4))) bool import_fail(Importer *importer, GaitStatus status,
                                                       const char *format, ...);
bool import_out_of_memory(Importer *importer);

/* Returns NULL, or in static storage why the file cannot be read. */
const char *read_whole_file(const Importer *importer, const char *path, Bytes *out);

/* Reads a file that the model names. Backslashes and other letter case are accepted, as they are
 * where many models are made. */
const char *import_read_beside(const Importer *importer, const char *name, Bytes *out);

/* As import_read_beside; but a path from the author's machine is looked for beside the model too.
 */
const char *import_read_asset(const Importer *importer, const char *name, Bytes *out);

/* By its own name or, once the rig is known to be a humanoid, by the standard one. */
bool import_find_joint(Importer *importer, const char *name, int32_t *joint);

bool import_check_triangle_count(Importer *importer, size_t count);

bool import_add_joint(Importer *importer, const char *name, const char *extras, int32_t parent,
                      const Transform *rest);
bool import_add_binding(Importer *importer, int32_t joint, const mat4s *inverse_bind);
bool import_add_material(Importer *importer, const ModelMaterial *material);
bool import_add_part(Importer *importer, const PartDef *part);

/* Copies the bytes. NO_IMAGE where there are none or memory runs out: no image stops a model. */
int32_t import_add_image(Importer *importer, const unsigned char *bytes, size_t size);

/* The image in the file of that name, which is read once however often it is asked for. */
int32_t import_add_named_image(Importer *importer, const char *name);

/* An unnamed clip is called clip1, clip2 and so on. */
bool import_add_clip(Importer *importer, const char *name);

/* For a clip whose keys were computed, from those that were checked. */
bool import_check_tracks(Importer *importer, const Clip *clip);

/* Copies a track into the newest clip. */
bool import_add_track(Importer *importer, const Track *track);

ModelVertex vertex_default(void);
ModelMaterial material_default(void);

static inline uint8_t color_byte(float fraction) {
    return (uint8_t)lroundf(fminf(fmaxf(fraction, 0), 1) * 255);
}

/* Keeps the four heaviest of the bindings that it is given. */
void vertex_add_weight(ModelVertex *vertex, uint8_t binding, float weight);

/* Turns a model that faces +Z, and then `yaw` degrees more to the right, to face -Z; and scales it.
 */
void import_face_forward(Importer *importer, float yaw, float scale);

/* Moves the vertices to where the rest pose has them, and drops the bindings. */
bool import_bake(Importer *importer);

/* Finds the model's bounds at rest, and turns mirrored parts the right way out. */
bool import_finish_bounds(Importer *importer);

bool read_gltf(Importer *importer, Bytes file);
bool read_bvh(Importer *importer, Bytes file);
bool read_obj(Importer *importer, Bytes file);
