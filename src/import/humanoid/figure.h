/* A model's skeleton in one pose, with what its skin says of each joint. */
#pragma once

#include "import/importer.h"

typedef struct FigureJoint {
    vec3s position; /* this and the rotation are in the model's frame */
    versors rotation;
    bool deforms; /* it moves vertices; with no skin to tell by, it may */
    bool carries; /* it deforms, or a joint under it does */
    /* Among the joints that carry: */
    int32_t first_child, next_sibling;
    int32_t longest_child; /* the one on the longest path down, or NO_JOINT */
    float depth;           /* the length of that path */
} FigureJoint;

/* A vertex, in the frame of the joint that has most of its weight. */
typedef struct SkinPoint {
    vec3s local;
    int32_t joint;
} SkinPoint;

typedef struct Figure {
    const Rig *rig;
    int32_t count;
    FigureJoint *joints;
    Transform *pose;
    mat4s *matrices;
    ARRAY(SkinPoint) skin; /* empty where the meshes are too few to be a body */
} Figure;

/* Of a model that has been read, at rest. False when memory runs out. Either way, figure_close must
 * follow. */
bool figure_open(Figure *figure, const Importer *importer);
void figure_close(Figure *figure);

/* From here on, as if the model had no meshes. */
void figure_drop_skin(Figure *figure);

/* With no clip, the rest pose. */
void figure_pose(Figure *figure, const Clip *clip, float time);

/* The mean of the poses in its clips. A walk or a run averages to a figure that stands. */
void figure_pose_mean(Figure *figure);

static inline vec3s figure_offset(const Figure *figure, int32_t from, int32_t to) {
    return glms_vec3_sub(figure->joints[to].position, figure->joints[from].position);
}

static inline float figure_distance(const Figure *figure, int32_t from, int32_t to) {
    return glms_vec3_norm(figure_offset(figure, from, to));
}

static inline vec3s figure_between(const Figure *figure, int32_t a, int32_t b) {
    return glms_vec3_center(figure->joints[a].position, figure->joints[b].position);
}

static inline int32_t figure_parent(const Figure *figure, int32_t joint) {
    return figure->rig->skeleton.items[joint].parent;
}

static inline bool figure_is_under(const Figure *figure, int32_t joint, int32_t ancestor) {
    return skeleton_is_under(&figure->rig->skeleton, joint, ancestor);
}

static inline vec3s figure_skin_position(const Figure *figure, const SkinPoint *point) {
    return transform_point(figure->matrices[point->joint], point->local);
}

int32_t figure_common_ancestor(const Figure *figure, int32_t a, int32_t b);

/* How many of its children have children of their own, as the fingers of a hand do. */
int figure_branch_count(const Figure *figure, int32_t joint);

/* From a joint to the middle of what it moves: its skin, or else the joints under it. */
vec3s figure_bulk(const Figure *figure, int32_t joint);

/* A mirroring matrix counts as a rotation with a scale of -1, which any rotation leaves alone. */
versors matrix_rotation(mat4s matrix);
