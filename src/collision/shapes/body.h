/* A shape, with its pose and its motion. */
#pragma once

#include "base/field.h"
#include "base/text.h"
#include "collision/mesh/mesh.h"
#include "collision/shapes/pose.h"

/* Zero means none. */
typedef uint32_t BodyId;

/* Snapshots store these numbers. All are filled but meshes and height fields, which are surfaces.
 * A capsule or a cylinder is centred on the body's origin, with its axis along y. */
typedef enum BodyShape {
    BODY_BOX,
    BODY_SPHERE,
    BODY_MESH,
    BODY_CAPSULE,
    BODY_CYLINDER,
    BODY_HULL,
    BODY_HEIGHTFIELD,
} BodyShape;

/* Whether a body of this shape needs a `mesh`. */
static inline bool shape_has_mesh(BodyShape shape) {
    return shape == BODY_MESH || shape == BODY_HULL || shape == BODY_HEIGHTFIELD;
}

static inline bool shape_is_convex(BodyShape shape) {
    return shape != BODY_MESH && shape != BODY_HEIGHTFIELD;
}

typedef struct Body {
    BodyId id;
    BodyShape shape;
    vec3s half_size; /* of a box */
    float radius;    /* of a sphere, capsule or cylinder */
    float height;    /* of a cylinder, or of a capsule with both of its caps */
    Mesh *mesh;      /* of a mesh, hull or height field; the space holds a reference */
    Pose pose;
    /* Where characters last met it. The difference from `pose` carries and pushes them. */
    Pose settled;
    uint32_t layer; /* one bit */
    bool moving, trigger;
    bool one_way;           /* characters meet it only from above */
    bool crushes;           /* its velocities take it on into a character that has no room */
    vec3s velocity;         /* m/s */
    vec3s angular_velocity; /* degrees/s about the world's axes, by the right-hand rule */
    float friction;         /* scales the grip of whoever stands on it; 1 is ordinary ground */
    vec3s conveyor;         /* m/s in the body's frame, carrying whoever stands on it */

    /* Of a dynamic body. An engine gives its pose, and `velocity` is that of its centre of mass. */
    float mass;               /* kg; zero for any other body */
    vec3s center_of_mass;     /* in the body's frame */
    vec3s inertia;            /* the principal moments about that centre, in kg·m² */
    versors inertia_rotation; /* from the principal axes to the body's frame */
    bool hosted;              /* that engine is the host's */
    bool sleeping;            /* it is at rest, and costs no more than a fixed body */
} Body;

/* Within these, impulses and their squares stay far inside the range of a float. */
#define BODY_MIN_MASS 1e-3
#define BODY_MAX_MASS 1e9
#define BODY_MIN_INERTIA 1e-12
#define BODY_MAX_INERTIA 1e22
#define BODY_MAX_OFFSET 1e6 /* metres, to the centre of mass */

static inline bool body_is_dynamic(const Body *body) { return body->mass > 0; }

/* Whether it may move on the next tick. */
static inline bool body_is_awake(const Body *body) { return body->moving && !body->sleeping; }

/* Everything in a Body but `mesh`. */
extern const FieldTable body_fields;

Body body_default(void);

/* GAIT_BAD_VALUE if its shape cannot have its size or its mesh. The cause is then added to `error`,
 * which may be NULL. */
GaitStatus body_check_shape(const Body *body, Text *error);

/* The same shape, of the same size. */
static inline bool bodies_have_same_shape(const Body *a, const Body *b) {
    return a->shape == b->shape && a->mesh == b->mesh && a->radius == b->radius &&
           a->height == b->height && vec3_equal(a->half_size, b->half_size);
}

/* The corners of the box round it, in its own frame. */
void body_bounds(const Body *body, vec3s *low, vec3s *high);

/* From a point to that box, with the body at `pose`. */
float body_bounds_distance(const Body *body, const Pose *pose, Point point);
