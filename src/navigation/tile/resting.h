/* The heights at which a sphere on a vertical line touches a triangle, from above and from below.
 */
#pragma once

#include "math/vector.h"

/* Seen from above, it runs from `start` for `length`, with the triangle on its positive side. */
typedef struct RestingEdge {
    Point start;
    double length, along_x, along_z, across_x, across_z;
    double grade, sine; /* of its slope */
} RestingEdge;

typedef struct RestingTriangle {
    RestingEdge edges[3];
    int edge_count;  /* a vertical one is left out */
    Point normal;    /* unit, and not downward */
    bool has_face;   /* it is not vertical */
    double radius;   /* of the sphere */
    double range;    /* the line has to pass this near, which may be less than the radius */
    double shift[3]; /* across each edge, from the line to where the sphere touches from below */
} RestingTriangle;

typedef struct Resting {
    double above, below; /* the height of the sphere's centre */
    double contact;      /* the height of the point that it rests on, from above */
    bool on_face;        /* and not on an edge */
} Resting;

RestingTriangle resting_triangle(const Point corners[3], double radius, double range);

/* False if the line is out of range. */
bool resting_heights(const RestingTriangle *triangle, double x, double z, Resting *resting);
