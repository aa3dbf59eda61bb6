/* Rays, sweeps and overlaps against a space. Triangles are solid from both sides. Ties go to the
 * lowest body id, then the lowest triangle, so no result depends on the shape of a tree. */
#pragma once

#include "collision/shapes/filter.h"
#include "collision/shapes/pairs.h"
#include "collision/sides.h"
#include "collision/space.h"
#include "collision/triangles.h"

typedef struct Hit {
    Point point;       /* on the surface */
    vec3s normal;      /* unit, from the surface toward the ray or shape */
    vec3s face_normal; /* the face's own, where `normal` may be that of an edge */
    float distance;    /* travelled before the hit; for an overlap, minus its depth */
    BodyId body;
    uint32_t character; /* set in place of `body` by queries that include characters */
} Hit;

/* `direction` is a unit vector; `distance` may be infinite. A ray that starts inside a convex
 * body hits it at distance 0, with a normal that faces the ray. */
bool space_cast_ray(const Space *space, Point origin, vec3s direction, float distance,
                    Filter filter, Hit *hit);

/* Whether the side of a body's triangle that faces up is its inside, as the floor of a box is. `up`
 * is in the body's coordinates. */
bool space_is_underside(const Space *space, BodyId body, uint32_t triangle, vec3s up);

/* A shape that starts overlapping a surface hits it at distance 0, unless it is moving away. One
 * whose centre starts inside a convex body always does. */
bool space_cast_capsule(const Space *space, Point origin, Capsule capsule, vec3s direction,
                        float distance, Filter filter, Hit *hit);

/* A box centred on a pose, which moves without turning. Its rules are those of a capsule, but its
 * filter may have no `gravity`. */
bool space_cast_box(const Space *space, const Pose *pose, vec3s half_size, vec3s direction,
                    float distance, Filter filter, Hit *hit);

/* The same against one capsule that is in no space, such as a character's. The hit has no body. */
bool cast_box_at_capsule(const Pose *pose, vec3s half_size, vec3s direction, float distance,
                         Point origin, Capsule capsule, Hit *hit);

/* The deepest contact with each overlapped body, in order of id. Convex bodies are filled, so
 * a shape wholly inside one overlaps it. Gives the number of bodies, which may exceed `capacity`.
 */
size_t space_overlap_capsule(const Space *space, Point origin, Capsule capsule, Filter filter,
                             Hit *hits, size_t capacity);

typedef struct TriggerTouch {
    BodyId body;
    uint32_t layer;
    bool inside; /* at the end of the move; false where it only passed through */
} TriggerTouch;

/* The triggers that a capsule touches anywhere on a move from `from` to `to`, in order of id,
 * allowing for the triggers' own motion since they settled. Counts as space_overlap_capsule. */
size_t space_touch_triggers(const Space *space, Point from, Point to, Capsule capsule,
                            TriggerTouch *touches, size_t capacity);

/* Fills in each `apart`, with the space's vector instructions. Eight cost as much as one. */
void space_measure_pairs(const Space *space, CapsulePair *pairs, size_t count);
