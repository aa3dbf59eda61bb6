/* Where a shape meets a surface. */
#pragma once

#include "base/array.h"
#include "collision/shapes/body.h"

typedef struct Contact {
    vec3s normal; /* unit, from the surface toward the shape */
    union {
        float separation; /* between the two, negative where they overlap */
        float distance;   /* travelled, for the hit of a cast */
    };
    vec3s point; /* on the surface */
    vec3s face;  /* the face's unit normal, on the shape's side; `normal` if curved or a sliver */
    BodyId body;
    uint32_t triangle; /* within its mesh; a height field has several ids for each */
    bool on_face;      /* false at an edge, a corner or a curve, where the plane is a tangent */
    bool floor;        /* for the caller to use; given as false */
} Contact;

typedef ARRAY(Contact) Contacts;
