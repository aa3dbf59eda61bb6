/* The bodies of a world. Queries on a space may run on many threads while nothing changes it. */
#pragma once

#include "base/field.h"
#include "collision/mesh.h"

/* Zero means none. */
typedef uint32_t BodyId;

typedef enum BodyShape { BODY_BOX, BODY_SPHERE, BODY_MESH } BodyShape;

typedef struct Pose {
    Point position;
    versors rotation;
} Pose;

static inline bool rotations_equal(versors a, versors b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline bool poses_equal(const Pose *a, const Pose *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && rotations_equal(a->rotation, b->rotation);
}

/* Between the world and a pose's own frame, in doubles throughout, as collision does it. */
Point pose_to_world(const Pose *pose, Point local);
Point pose_to_local(const Pose *pose, Point world);

/* The pose a share of the way from one to another. */
Pose pose_blend(const Pose *from, const Pose *to, float share);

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

typedef struct Space Space;

Body body_default(void);

/* The corners of the box round it, in its own frame. */
void body_bounds(const Body *body, vec3s *low, vec3s *high);

/* From a point to that box, with the body at `pose`. */
float body_bounds_distance(const Body *body, const Pose *pose, Point point);

Space *space_create(void);
void space_destroy(Space *space);

/* A space uses the widest vector instructions that the processor has. This makes it use those that
 * every processor has, which give the same results. */
void space_use_baseline(Space *space);

/* Copies `body`, with `settled` as given.
 * GAIT_BAD_VALUE: its id is in use, a field is out of range, or a mesh body has no mesh. */
GaitStatus space_add(Space *space, const Body *body);
void space_remove(Space *space, BodyId id);

/* Replaces the body with the same id. Its shape, size and mesh stay as they were. */
GaitStatus space_update(Space *space, const Body *body);

/* NULL if there is none. Pointers to bodies last until the next add or remove. */
const Body *space_find(const Space *space, BodyId id);

/* Never zero. While it is the same, so are the bodies and their addresses, in all but the pose and
 * velocities of those that are `moving`. */
uint64_t space_revision(const Space *space);

/* In order of id. */
size_t space_body_count(const Space *space);
const Body *space_body_at(const Space *space, size_t index);

/* Moves each moving body by its velocities. Static bodies cost nothing here. */
void space_advance(Space *space, double dt);

/* Once characters have been carried: `settled` becomes `pose`. */
void space_settle(Space *space);

/* The same two for some bodies alone, each listed once. In between, every other body is where it
 * settled, and no body may be changed. */
void space_advance_only(Space *space, const BodyId *ids, size_t count, double dt);
void space_settle_only(Space *space, const BodyId *ids, size_t count);

/* Between an advance and its settle: whether a body has moved by its velocities, and is one that
 * waits rather than crushes. */
bool space_may_wait(const Space *space, BodyId id);
bool space_any_may_wait(const Space *space);

/* Takes back half of the advance of bodies that may wait, or all of it once it is short. Bodies
 * that touch them and move as one with them, as the walls of a lift do, go back with them. */
void space_hold_back(Space *space, const BodyId *ids, size_t count);

/* Whether any solid body is `moving` or away from where it settled. */
bool space_has_movers(const Space *space);

/* False only if no such body has come within `reach` of a point since it settled. */
bool space_has_movers_near(const Space *space, const Point *center, float reach);

/* True only if no solid body but this one, whether moving or fixed, has done so. */
bool space_has_only(const Space *space, BodyId body, const Point *center, float reach);

/* Visits, in no fixed order, each such body that may have come within `reach` of a point since it
 * settled, and perhaps others. */
void space_visit_movers(const Space *space, Point center, float reach,
                        void (*visit)(const Body *body, void *context), void *context);
