/* Makes a humanoid's joints one tree, as animation/rig/humanoid.h promises. */
#pragma once

#include "import/importer.h"

/* Once its map is found. Adds any hand that it lacks, hangs each joint from its neighbour in a
 * body, and lists the spine and the neck. Its clips play as they did. */
bool humanoid_connect(Importer *importer);
