/* A box, sphere or mesh, with its pose and its motion. */
#pragma once

#include "base/field.h"
#include "collision/mesh/mesh.h"
#include "collision/shapes/pose.h"

/* Zero means none. */
typedef uint32_t BodyId;

typedef enum BodyShape { BODY_BOX, BODY_SPHERE, BODY_MESH } BodyShape;

typedef struct Body {
    BodyId id;
    BodyShape shape;
    vec3s half_size; /* of a box */
    float radius;    /* of a sphere */
    Mesh *mesh;      /* of a mesh; the space holds a reference */
    Pose pose;
    /* Where characters last met it. The difference from `pose` carries and pushes them. */
    Pose settled;
    uint32_t layer; /* one bit */
    bool moving, trigger;
    bool crushes;           /* its velocities take it on into a character that has no room */
    vec3s velocity;         /* m/s */
    vec3s angular_velocity; /* degrees/s about the world's axes, by the right-hand rule */
    float friction;         /* scales the grip of whoever stands on it; 1 is ordinary ground */
    vec3s conveyor;         /* m/s in the body's frame, carrying whoever stands on it */
} Body;

/* Everything in a Body but `mesh`. */
extern const FieldTable body_fields;

Body body_default(void);

/* The corners of the box round it, in its own frame. */
void body_bounds(const Body *body, vec3s *low, vec3s *high);

/* From a point to that box, with the body at `pose`. */
float body_bounds_distance(const Body *body, const Pose *pose, Point point);
