/* The bodies of a world. Queries on a space may run on many threads while nothing changes it. */
#pragma once

#include "collision/shapes/body.h"

typedef struct Space Space;

Space *space_create(void);
void space_destroy(Space *space);

/* A space uses the widest vector instructions that the processor has. This makes it use those that
 * every processor has, which give the same results. */
void space_use_baseline(Space *space);

/* Copies `body`, with `settled` as given.
 * GAIT_BAD_VALUE: its id is in use, a field is out of range, or body_check_shape fails. */
GaitStatus space_add(Space *space, const Body *body);
void space_remove(Space *space, BodyId id);

/* Replaces the body with the same id. Its size and its mesh may change, but not its `shape`.
 * GAIT_STALE: there is none. GAIT_BAD_VALUE: as for space_add. */
GaitStatus space_update(Space *space, const Body *body);

/* NULL if there is none. Pointers to bodies last until the next add or remove. */
const Body *space_find(const Space *space, BodyId id);

/* Never zero. While it is the same, so are the bodies and their addresses, in all but the pose and
 * velocities of those that are awake. */
uint64_t space_revision(const Space *space);

/* Changes whenever the pose or the velocities of a body that is awake may have. */
uint64_t space_motion_count(const Space *space);

/* In order of id. */
size_t space_body_count(const Space *space);
const Body *space_body_at(const Space *space, size_t index);

/* Moves each moving body by its velocities. Static bodies cost nothing here. A dynamic body
 * is not moved: its advance is the change of pose that it has been given since it settled. */
void space_advance(Space *space, double dt);

/* Once characters have been carried: `settled` becomes `pose`. */
void space_settle(Space *space);

/* The same two for some bodies alone, each listed once. In between, every other body is where it
 * settled, and no body may be changed. */
void space_advance_only(Space *space, const BodyId *ids, size_t count, double dt);
void space_settle_only(Space *space, const BodyId *ids, size_t count);

/* Between an advance and its settle: whether a body has advanced, and is one that
 * waits rather than crushes. */
bool space_may_wait(const Space *space, BodyId id);
bool space_any_may_wait(const Space *space);

/* Takes back half of the advance of bodies that may wait, or all of it once it is short. Bodies
 * that touch them and move as one with them, as the walls of a lift do, go back with them. */
void space_hold_back(Space *space, const BodyId *ids, size_t count);

bool space_has_triggers(const Space *space);
bool space_has_dynamic_bodies(const Space *space);
bool space_has_one_way_bodies(const Space *space);

/* Whether any solid body is awake or away from where it settled. */
bool space_has_moving_bodies(const Space *space);

/* True only if no solid body but this one, whether moving or fixed, has come within `radius` of a
 * point since it settled. */
bool space_has_only(const Space *space, BodyId body, const Point *center, float radius);

typedef void BodyVisitor(const Body *body, void *context);

/* Visits, in no fixed order, each moving solid body that may have come within `radius` of a point
 * since it settled, and perhaps others. */
void space_visit_moving_bodies(const Space *space, Point center, float radius, BodyVisitor *visit,
                               void *context);

/* The same for the other solid bodies: those that are fixed or asleep. */
void space_visit_fixed_bodies(const Space *space, Point center, float radius, BodyVisitor *visit,
                              void *context);

/* And for triggers. */
void space_visit_triggers(const Space *space, Point center, float radius, BodyVisitor *visit,
                          void *context);
