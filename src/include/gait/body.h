/* Boxes, spheres and meshes: what characters stand on, and triggers. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum GaitShape { GAIT_BOX, GAIT_SPHERE, GAIT_MESH } GaitShape;

typedef struct GaitBodyDef {
    GaitShape shape;
    GaitVec3 size; /* of a box */
    double radius; /* of a sphere */
    /* Of a mesh: x, y, z for each vertex, and three indices for each triangle. They are copied. */
    const float *vertices;
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
    GaitVec3 position;
    GaitQuat rotation;
    const char *layer; /* "default" */
    bool moving, trigger;
    bool crushes;    /* its velocity takes it on into a character that has no room; else it waits */
    double friction; /* 1 is ordinary ground */
    const char *name; /* or NULL */
    bool external;    /* the host owns it: snapshots leave it out, and a restore leaves it alone */
} GaitBodyDef;

GAIT_API GaitBodyDef gait_body_def_default(void);
GAIT_API GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out);
GAIT_API GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body);

/* Of a moving body: m/s, and degrees a second about the world's axes. */
GAIT_API GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                           GaitVec3 angular_velocity);
GAIT_API GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                                   GaitQuat *rotation);

/* Both put it there at once. The second, for a moving body, takes its riders along on the next tick
 * and pushes those in its way. */
GAIT_API GaitStatus gait_body_teleport(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                                       GaitQuat rotation);
GAIT_API GaitStatus gait_body_set_pose(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                                       GaitQuat rotation);

#ifdef __cplusplus
}
#endif
