/* A tree of joints, and the matrices that a pose gives them. */
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <cglm/struct/mat4.h>

/* Of a skeleton that is animated: twice a Rigify human, with all of its controls. A level may have
 * any number of nodes. */
#define SKELETON_MAX_JOINTS 2048

#define NO_JOINT (-1)

/* Scales, then rotates, then translates. */
typedef struct Transform {
    versors rotation;
    vec3s translation, scale;
} Transform;

typedef struct Joint {
    Transform rest; /* relative to the parent */
    char *name;     /* never NULL, but may be empty or repeated */
    char *extras;   /* the node's custom properties as a JSON object, or NULL */
    int32_t parent; /* an earlier joint, or NO_JOINT */
    bool bone;      /* a skin lists it */
} Joint;

typedef ARRAY(Joint) Skeleton;

Transform transform_identity(void);
versors rotation_normalised(versors q);
mat4s transform_matrix(const Transform *transform);

/* Shear is lost. A mirroring matrix gives a negative scale. */
Transform transform_from_matrix(mat4s matrix);

vec3s transform_point(mat4s matrix, vec3s point);

static inline vec3s matrix_position(mat4s matrix) { return glms_vec3(matrix.col[3]); }

void skeleton_free(Skeleton *skeleton);

/* Where names repeat, a bone comes before any other node. NO_JOINT if there is none. */
int32_t skeleton_find(const Skeleton *skeleton, const char *name);

/* True of the joint itself too. */
bool skeleton_is_under(const Skeleton *skeleton, int32_t joint, int32_t ancestor);

/* Each joint's matrix in the model's frame, from a transform for each; NULL is the rest pose. */
void skeleton_matrices(const Skeleton *skeleton, const Transform *pose, mat4s *matrices);
