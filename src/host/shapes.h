/* Geometry for what has no model. Each returns NULL when memory runs out. */
#pragma once

#include "host/geometry.h"
#include "host/terrain.h"
#include "world/beams/drawn_beams.h"

/* These reach from -1 to 1 on each axis, and the round ones stand along Y. A sphere has `rings`
 * bands from pole to pole, and the others match it. */
Geometry *shape_box(void);
Geometry *shape_sphere(int rings);
Geometry *shape_cylinder(int rings);
Geometry *shape_tube(int rings); /* a cylinder that is open at its ends */

/* The two halves of that sphere. `rings` is even. */
Geometry *shape_upper_dome(int rings);
Geometry *shape_lower_dome(int rings);

/* Flat-shaded. */
Geometry *shape_of_mesh(const Mesh *mesh);

/* A tube with closed ends, whose origin is the spline's first point. */
Geometry *shape_of_beam(const DrawnBeam *along_spline);

/* In the field's frame. Where all of it is holes, its triangles have no area. */
Geometry *shape_of_tile(const HeightGrid *grid, Tile tile);
