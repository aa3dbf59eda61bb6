/* Leaves meshes out of a rig that is being loaded. */
#pragma once

#include "import/importer.h"

/* Drops the triangles of every node that has this name. It fails if there are none. */
bool import_hide(Importer *importer, const char *name);
