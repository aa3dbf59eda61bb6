/* Bodies: what characters stand on, and triggers. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum GaitShape {
    GAIT_BOX,
    GAIT_SPHERE,
    GAIT_MESH,
    GAIT_CAPSULE, /* like a cylinder, it is centred on its position, with its axis along y */
    GAIT_CYLINDER,
    GAIT_HULL,
    GAIT_HEIGHTFIELD
} GaitShape;

/* A grid of heights. The one at [row * columns + column] is that far above the point
 * (column * spacing, 0, row * spacing) of its body. */
typedef struct GaitHeights {
    const float *heights;
    const bool *holes; /* NULL, or a flag for each: a hole removes the triangles that touch it */
    size_t columns, rows;
    double spacing; /* 1 */
} GaitHeights;

typedef struct GaitBodyDef {
    GaitShape shape;
    GaitVec3 size; /* of a box */
    double radius; /* of a sphere, capsule or cylinder */
    double height; /* 2: of a cylinder, or of a capsule with both of its caps */
    /* Of a mesh: x, y, z for each vertex, and three indices for each triangle. They are copied.
     * A hull takes only the vertices. */
    const float *vertices;
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
    GaitHeights grid; /* of a height field, and copied. With a file, only `spacing` is given */
    /* In place of vertices or heights: a model file or a 16-bit PNG, which needs scripts. */
    const char *file;
    double scale;        /* 1: of a model file */
    double height_scale; /* 1: the metres from black to white in a PNG */

    GaitVec3 position;
    GaitQuat rotation;
    const char *layer; /* "default" */
    const char *name;  /* or NULL */
    double friction;   /* 1 is ordinary ground */
    double mass;       /* kg. Above 0, it makes a convex body dynamic */
    bool moving, trigger;
    bool one_way;  /* characters meet it only from above */
    bool crushes;  /* it keeps moving into a trapped character; otherwise it waits */
    bool solid;    /* true. With false it is only drawn, and has no layer */
    bool external; /* the host owns it: snapshots leave it out, and a restore leaves it alone */
    bool hosted;   /* the host's physics engine moves it, and not Gait's: see gait/dynamic.h */
} GaitBodyDef;

GAIT_API GaitBodyDef gait_body_def_default(void);
/* `out` may be NULL, as in every call that adds something. */
GAIT_API GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out);
GAIT_API GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body);

/* Lists the bodies, oldest first, with the external ones last. */
GAIT_API size_t gait_world_bodies(const GaitWorld *world, GaitBodyId *bodies, size_t capacity);
/* Returns the oldest body of that name. Zero if there is none. */
GAIT_API GaitBodyId gait_world_find_body(const GaitWorld *world, const char *name);

/* A model file whose nodes are marked as scenery, triggers and spawns. */
typedef struct GaitLevelDef {
    const char *file;
    GaitVec3 position;
    double scale;  /* 1 */
    bool external; /* for each of its bodies */
} GaitLevelDef;

GAIT_API GaitLevelDef gait_level_def_default(void);
/* Returns { bodies, triggers, spawns }, as docs/levels.md describes. */
GAIT_API GaitStatus gait_world_add_level(GaitWorld *world, const GaitLevelDef *def, GaitValue *out);

/* Of a moving body: m/s, and degrees a second about the world's axes. */
GAIT_API GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                           GaitVec3 angular_velocity);
/* Either output may be NULL. */
GAIT_API GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                                   GaitQuat *rotation);

/* Both move the body immediately. For a moving body, the second also carries the characters that
 * stand on it on the next tick, and pushes those in its way. */
GAIT_API GaitStatus gait_body_teleport(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                                       GaitQuat rotation);
GAIT_API GaitStatus gait_body_set_pose(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                                       GaitQuat rotation);

/* The corners of its bounding box, in its local space. */
GAIT_API GaitStatus gait_body_bounds(const GaitWorld *world, GaitBodyId body, GaitVec3 *min,
                                     GaitVec3 *max);
/* Takes a world-space point as it was when the body's "surface" was set, and returns where that
 * point of the body is now. */
GAIT_API GaitStatus gait_body_surface_point(GaitWorld *world, GaitBodyId body, GaitVec3 point,
                                            GaitVec3 *out);

#ifdef __cplusplus
}
#endif
