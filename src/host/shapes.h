/* Geometry for what has no model. Each gives NULL when memory runs out. */
#pragma once

#include "host/geometry.h"

/* These reach from -1 to 1 on each axis. The tube is open at its ends, and lies along Y. */
Geometry *shape_box(void);
Geometry *shape_sphere(int rings);
Geometry *shape_tube(int sides);

/* Flat-shaded. */
Geometry *shape_of_mesh(const Mesh *mesh);
