/* Brings clips and props from other files into a rig that is being loaded. */
#pragma once

#include "import/importer.h"
#include "import/rig_def.h"

bool import_find_joint(Importer *importer, const char *name, int32_t *joint);

bool import_clips(Importer *importer, const ClipSource *source);
bool import_attachment(Importer *importer, const JointAttachment *prop);
