/* FBX is turned into GLB by the program in src/converter. */
#pragma once

#include "import/importer.h"

bool read_fbx(Importer *importer, Bytes file);
