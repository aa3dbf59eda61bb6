/* Brings a prop from another file into a rig that is being loaded. */
#pragma once

#include "import/importer.h"
#include "import/rig_def.h"

bool import_attachment(Importer *importer, const JointAttachment *prop);
