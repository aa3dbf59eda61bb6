/* All that Gait asks of Jolt, which is in a module of its own: to move some bodies through one
 * tick. It keeps nothing from one call to the next, so the result is a function of what is here.
 * Places are from an origin near the bodies. Units are metres, seconds, kilograms and radians. */
#pragma once

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The module's one symbol, a SolverStart. Raise its number with any change to this file. */
#define SOLVER_START gait_solver_2

/* Bodies this near have a contact, which keeps them from overlapping on this tick. */
#define SOLVER_CONTACT_DISTANCE 0.02f

/* Jolt has room for the jobs of only so many. */
#define SOLVER_MAX_SUBSTEPS 60

typedef enum SolverShape {
    SOLVER_BOX,
    SOLVER_SPHERE,
    SOLVER_CAPSULE,
    SOLVER_CYLINDER,
    SOLVER_HULL,
    SOLVER_TRIANGLES,
} SolverShape;

typedef enum SolverMotion {
    SOLVER_FIXED,
    SOLVER_KINEMATIC,
    SOLVER_DYNAMIC,
    SOLVER_SENSOR,
} SolverMotion;

typedef struct SolverBytes {
    void *bytes;
    size_t size;
} SolverBytes;

typedef struct SolverBody {
    SolverShape shape;
    SolverMotion motion;
    vec3s half_size;  /* of the box round it, for all but a hull */
    SolverBytes hull; /* as `bake_hull` gave it */
    /* The step changes these four, for a dynamic body. `velocity` is of its centre of mass. */
    vec3s position;
    versors rotation;
    vec3s velocity, spin;
    vec3s push, angular_push;      /* impulses, which are spread over the tick */
    vec3s conveyor;                /* along the world's axes */
    vec3s center_of_mass, inertia; /* the principal moments */
    versors inertia_rotation;
    float mass, friction, restitution, gravity_scale, damping, angular_damping;
    uint32_t layer, collides_with;
    uint32_t passes; /* bit k is set if it passes through the body that is k + 1 before it */
    bool one_way;
    bool is_level; /* it never moves, as a fixed body that is only still may */
    bool is_soft;  /* what would crush it through the level sinks into it instead */
} SolverBody;

/* The impulse at one point of contact, from which the next tick's search for it starts. Up to four
 * neighbours in a list that have the same bodies and triangle are one contact. */
typedef struct SolverContact {
    uint32_t bodies[2]; /* indices, the lower first */
    uint32_t triangle;  /* of whichever has them; otherwise 0 */
    vec3s points[2];    /* in each one's frame, from its centre of mass */
    vec3s impulse;      /* over a tick: along the normal, and two tangents */
} SolverContact;

/* Two bodies were within SOLVER_CONTACT_DISTANCE. A pair may have several of these. */
typedef struct SolverTouch {
    uint32_t bodies[2];  /* indices, the lower first */
    vec3s point, normal; /* which points from the first to the second */
    float speed;         /* at which they were closing */
    bool meets;          /* they touch on this tick, and are not only near */
} SolverTouch;

typedef enum SolverJointKind {
    SOLVER_HINGE,
    SOLVER_SLIDER,
    SOLVER_ROPE,
    SOLVER_CONE
} SolverJointKind;

#define SOLVER_WORLD UINT32_MAX
#define SOLVER_JOINT_IMPULSES 7

typedef struct SolverJoint {
    SolverJointKind kind;
    uint32_t bodies[2]; /* the second moves about the first, which may be SOLVER_WORLD */
    vec3s anchors[2];   /* in each one's frame */
    versors frames[2];  /* likewise; x is the axis */
    float min, max;     /* a rope's length is its `max` */
    float swing[2]; /* of a cone, which twists from min to max: how far it turns about y and z */
    float friction; /* of a cone, in N·m */
    /* It is drawn to `target` as a spring that swings at `frequency` rad/s, and loses `damping`
     * of its speed in a second. */
    float target, frequency, damping;
    float impulses[SOLVER_JOINT_IMPULSES]; /* of the last tick, and then of this one */
    bool collides;
} SolverJoint;

typedef void SolverVisit(const vec3s corners[3], uint32_t triangle, void *context);

typedef struct SolverStep {
    float dt, gravity, max_speed, max_spin;
    uint32_t substeps;
    SolverBody *bodies;
    SolverJoint *joints;
    const SolverContact *contacts; /* of the last tick, and then of this one */
    const SolverTouch *touches;    /* of this tick */
    uint32_t body_count, joint_count, contact_count, touch_count;
    /* Visits those of a body's triangles that may touch a box. All is in the body's frame. */
    void (*triangles)(const struct SolverStep *, uint32_t body, vec3s low, vec3s high,
                      SolverVisit *visit, void *context);
} SolverStep;

/* Each uses only `memory`, where its results then lie. If that is too small, it gives false and has
 * changed nothing. */
typedef struct Solver {
    bool (*step)(SolverStep *step, SolverBytes memory);
    bool (*bake_hull)(const vec3s *points, size_t count, SolverBytes memory, SolverBytes *out);
} Solver;

/* To be called once. NULL if the library is not the Jolt that the module was built for. */
typedef const Solver *SolverStart(void);
