/* The ground under a character, looked for along its own up, and on its solid layers alone. */
#pragma once

#include "motor/state/state.h"

typedef struct GroundHit {
    float depth;  /* below the feet; negative above them */
    vec3s normal; /* the face's, never an edge's */
} GroundHit;

/* What its own shape stands on, or would come down on within `distance`. */
bool motor_ground_below(const Space *space, const Motor *motor, float distance, GroundHit *ground);

/* By a ray from the height of its head, this far to the right of and ahead of its feet. */
bool motor_ground_at(const Space *space, const Motor *motor, float right, float forward,
                     float distance, GroundHit *ground);

/* How far above the plane of its ground such a ray should begin to hit one-way bodies. Any that is
 * higher is one that the character is passing through, or would. */
float motor_one_way_reach(const Space *space, const Motor *motor);

/* Two of those rays, as under a long body. */
typedef struct Span {
    float offset;      /* ahead of the feet, and behind */
    float ledge_depth; /* a hit further than this below the other is ignored */
    bool follows_line; /* between the hits, rather than the faces hit */
} Span;

/* The average of the two normals, or the perpendicular to the line that is nearest to that. One hit
 * gives its own. */
bool motor_ground_between(const Space *space, const Motor *motor, Span span, float distance,
                          vec3s *normal);
