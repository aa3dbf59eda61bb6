/* The casts by which a camera finds what is in its way, and tells thin things from walls. */
#pragma once

#include "world/state/world.h"

/* Each kind of sweep uses a slightly smaller sphere than the one before, so that it starts clear of
 * whatever stopped that one. They are multiples of the sphere that holds the near plane. */
#define LINE_MARGIN 1.06f
#define MOVE_MARGIN 1.03f

#define SKIN 0.002f /* metres that a slide keeps from a surface */
enum { MAX_SLIDES = 3 };

typedef struct Sight {
    const Space *space;
    Filter solids;
    float radius; /* of the sphere that holds the near plane */
    Point head;   /* inside the body, with room for the largest sphere, and so known to be clear */
    vec3s right;  /* of the picture */
    vec3s up;     /* of the character */
    /* If set, a line that is measured passes one-way bodies as the character does. */
    const vec3s *gravity;
} Sight;

/* Also brings the near plane in, if it would not fit inside the body. */
Sight sight_of(const World *world, Character *character, vec3s right);

/* The nearest point to `point` at which a sphere is wholly inside the character. */
Point point_inside_body(const Motor *motor, Point point, float radius);

/* With no radius, a ray. */
bool sight_cast(const Sight *sight, Point from, vec3s offset, float radius, Hit *hit);
bool sight_is_clear(const Sight *sight, Point from, Point to, float radius);
bool sight_overlaps(const Sight *sight, Point center, float radius);

/* Where the head would be after so much travel. It stops where the character would. */
Point sight_head_after(const Sight *sight, const Character *character, vec3s travel);

/* Where the eye ends a move on which it slides along whatever it meets. */
Point sight_slide(const Sight *sight, Point from, vec3s move);
/* The same between ticks, for a frame that shows the eye a little further on. */
Point sight_advance(const World *world, const Character *character, Point from, Point to);

/* Whether `from` sees past both sides of what was hit, as it does with a post, a rail or a trunk.
 * If so, `beside` is from the hit to the nearer of the two gaps. */
bool sight_passes(const Sight *sight, Point from, const Hit *hit, vec3s *beside);

typedef struct SightLine {
    Point from;
    vec3s direction;
    float length;
    float eye;     /* how far along it the eye is: a thin thing there is in the way too */
    float trusted; /* anything further than this is in the way, whatever its width */
} SightLine;

typedef struct Clearance {
    float room;   /* up to what is in the way; the line's length if nothing is */
    float first;  /* up to the first thing of any width */
    vec3s normal; /* of what is in the way */
} Clearance;

Clearance sight_measure(const Sight *sight, SightLine line);

/* Metres of room along a line from the head, up to the first thing of any kind. */
float sight_open_length(const Sight *sight, vec3s direction, float length);
