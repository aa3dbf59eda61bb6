/* The nodes of a model from model_load, one by one: in a level they mean different things. */
#pragma once

#include "import/model.h"

/* In the model's frame. The box is perpendicular to the node. It bounds the node's own triangles
 * or, where there are none, the cube from -1 to 1 under its scale, which is how Blender draws an
 * empty. */
typedef struct NodeBounds {
    vec3s position, center, size;
    vec3s radii;       /* how far its triangles reach from each of the box's axes; zero with none */
    float rotation[4]; /* a quaternion, with no need of alignment */
    bool has_triangles;
} NodeBounds;

/* Fills in one place for each joint. `owners` has, for each, the joint that its triangles count
 * for.
 */
GaitStatus model_node_bounds(const Model *model, const int32_t *owners, NodeBounds *places);

/* Scenery of the triangles of the nodes that are `wanted`, which has a flag for each joint. It has
 * no joints itself. The caller holds the one reference. */
GaitStatus model_subset(const Model *model, const bool *wanted, Model **out);

/* Brings such scenery into the frame that has this origin and rotation, and then scales it. */
void model_reframe(Model *subset, vec3s origin, versors rotation, float scale);
