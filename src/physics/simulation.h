/* What a world's simulation works in. None of it affects a later tick. */
#pragma once

#include "collision/region.h"
#include "physics/solver.h"
#include "world/state/world.h"

/* In metres: a little more than the solver looks ahead. */
#define CONTACT_MARGIN (1.25f * SOLVER_CONTACT_DISTANCE)

/* A ragdoll that takes part in this tick. */
typedef struct ActiveRagdoll {
    Character *character;
    Point origin;  /* as a Member's */
    Bounds bounds; /* all that it can reach */
    vec3s gravity;
    float speed, struck_at; /* the greatest of any of its points, and of the bodies at it */
    bool is_pending;        /* it has yet to be solved */
    bool in_batch;
    uint32_t first_body; /* in the step, while it is in the batch */
} ActiveRagdoll;

#define FOR_EACH_RAGDOLL_IN_BATCH(active, simulation)                                              \
    for (ActiveRagdoll * (active) = (simulation)->ragdolls.items;                                  \
         (active) && (active) < (simulation)->ragdolls.items + (simulation)->ragdolls.count;       \
         (active)++)                                                                               \
        if ((active)->in_batch)

/* All is summed or compared in ways that do not depend on the order of its props. */
typedef struct Island {
    float speed;              /* the greatest of its members' */
    float lightest, heaviest; /* kg; the second with what characters put on it */
    double bottom, top;
    uint64_t total_height; /* of its props, in millimetres */
    uint32_t prop_count, joint_count;
    const ActiveRagdoll *ragdoll; /* the first that can reach it, or NULL */
    bool stays_awake;
} Island;

/* A prop that takes part in this tick. Its state's `member` is its place among these, from 1. */
typedef struct Member {
    const Body *body;
    BodyInfo *info;
    vec3s push, angular_push; /* from characters */
    vec3s velocity, spin;     /* m/s and rad/s, if nothing were to resist those */
    float speed; /* the greatest of any of its points, or of a body that is about to strike it */
    const ActiveRagdoll *ragdoll; /* the first that can reach it, or NULL */
    uint32_t parent;              /* toward the oldest of its island, which is its own parent */
    Island island;                /* in that one */
    /* Islands that have the same of these are solved together. */
    Point origin;
    uint32_t substeps;
} Member;

/* A body of the batch that is being solved, beside its SolverBody. */
typedef struct Participant {
    const Body *body;
    Member *member; /* NULL for an obstacle */
    Point anchor;   /* the place in its own frame that the solver takes for its origin */
    vec3s start;    /* the solver's position for it, before the step */
} Participant;

/* A SolverTouch, as one of its props sees it. */
typedef struct Touch {
    uint32_t prop, other; /* indices of participants */
    const SolverTouch *touch;
} Touch;

typedef struct Simulation {
    SolverStep step; /* first, so that its callback can find the rest */
    World *world;
    const Solver *solver;
    SolverBytes memory;
    Map hulls; /* see hulls.h */
    bool out_of_memory;
    ARRAY(Member) members;
    ARRAY(Member *) order; /* batch by batch, and in each by id */
    ARRAY(BodyId) to_wake;
    ARRAY(ActiveRagdoll) ragdolls; /* in order of id */
    uint32_t ragdoll_substeps;     /* of all those, and of the islands that they can reach */

    Point origin;                    /* of the batch */
    uint32_t substeps;               /* likewise */
    ARRAY(Participant) participants; /* in order of id */
    ARRAY(BodyJoint *) joints;       /* likewise */
    ARRAY(SolverBody) solver_bodies;
    ARRAY(SolverJoint) solver_joints;
    ARRAY(SolverContact) solver_contacts;
    ARRAY(Touch) touches;
    ARRAY(PropTouch) prop_touches;
} Simulation;

/* Gives `succeeded`. */
static inline bool allocated(Simulation *simulation, bool succeeded) {
    simulation->out_of_memory |= !succeeded;
    return succeeded;
}

/* For a call to the solver that needed more. */
static inline bool grow_solver_memory(Simulation *simulation) {
    enum { FIRST_SIZE = 1 << 21 };
    size_t size = simulation->memory.size ? 2 * simulation->memory.size : FIRST_SIZE;
    memory_free(simulation->memory.bytes);
    void *bytes = memory_alloc(size);
    simulation->memory = (SolverBytes){bytes, bytes ? size : 0};
    return allocated(simulation, bytes);
}

static inline Island *island_of(const Simulation *simulation, const Member *member) {
    return &simulation->members.items[member->parent].island;
}

/* NULL for an obstacle, or a part of a ragdoll. */
static inline Member *member_at(const Simulation *simulation, uint32_t body) {
    return body < simulation->participants.count ? simulation->participants.items[body].member
                                                 : NULL;
}

/* Whether neither of two bodies of a step is a part of a ragdoll. */
static inline bool are_participants(const Simulation *simulation, const uint32_t bodies[2]) {
    return bodies[0] < simulation->participants.count && bodies[1] < simulation->participants.count;
}

/* No point of it is further from its origin. */
static inline float bounding_radius(const Body *body) {
    vec3s low, high;
    body_bounds(body, &low, &high);
    return glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(low), glms_vec3_abs(high)));
}
