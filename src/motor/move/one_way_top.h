/* Whether a contact with a one-way body is with its top, from above. */
#pragma once

#include "motor/move/context.h"

/* The cosine of the angle within which two normals are the same: just under one degree. */
#define SAME_NORMAL 0.9999f

static inline const Body *one_way_body(const MoveContext *context, BodyId id) {
    const Body *body = space_find(context->space, id);
    return body && body->one_way ? body : NULL;
}

static inline bool is_ground(const MoveContext *context, const Contact *contact) {
    return motor_grounded(context->motor) && contact->body == context->motor->ground.body;
}

static inline bool is_on_edge(const Contact *contact) {
    return glms_vec3_dot(contact->normal, contact->face) < SAME_NORMAL;
}

static inline bool has_top_face(const Contact *contact) {
    return fabsf(contact->face.y) >= ONE_WAY_MIN_UP;
}

/* How far a body's surface has moved on this tick, at a contact. */
vec3s surface_move(const MoveContext *context, const Body *body, const Contact *contact);

bool is_on_top(const MoveContext *context, const Body *body, const Contact *contact);
