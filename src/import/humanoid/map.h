/* Finds which of a model's joints are those of the standard humanoid. */
#pragma once

#include "import/importer.h"
#include "import/rig_def.h"

/* Fills in the `found` and `joints` of the model's humanoid: from the corrections, then from what
 * the file states, then from names, and last from the skeleton's shape. A model need not be a
 * humanoid unless it has corrections. Until humanoid_connect, the hands may be NO_JOINT. */
bool humanoid_map(Importer *importer, JointCorrections corrections);

/* Whether every humanoid has this joint. */
bool humanoid_requires(HumanoidJoint joint);

/* Fails, saying which joint is missing and how to name it. `need` starts the message. */
bool humanoid_refuse(Importer *importer, const char *need);
