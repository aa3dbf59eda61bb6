/* Where the beams are in a frame, with the ropes that hold props. No tick depends on it. */
#pragma once

#include "world/interpolation.h"

/* Its shape is given in `frame`: a spline, or else a parabola from the origin. */
typedef struct DrawnBeam {
    Pose frame;
    GaitSplineDef spline; /* borrowed from the world; with no points for none */
    vec3s span, sag;      /* to the other end, and from the middle of that line to its own */
    float width;
    vec3s color; /* sRGB */
} DrawnBeam;

typedef ARRAY(DrawnBeam) DrawnBeams;

/* Replaces the list: the world's oldest first, and then those of each character's abilities. One
 * that has lost an end is left out. False when memory runs out. */
bool interpolate_beams(const PreviousTick *previous, const RenderView *view, DrawnBeams *out);

typedef ARRAY(Point) BeamPoints;

/* Adds the corners of a line that follows it closely, in the space in which its frame is at `pose`.
 * False when memory runs out. */
bool beam_trace(const DrawnBeam *beam, Pose pose, BeamPoints *points);
