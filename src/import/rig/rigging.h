/* Loads a model as a character: skinned, scaled, and turned to face -Z. */
#pragma once

#include "import/rig_def.h"

/* As model_load. GAIT_BAD_VALUE: the files are sound, but `def` names a joint that is not there. */
GaitStatus model_load_rigged(ModelFiles *files, const RigDef *def, Model **out, char *message,
                             size_t capacity);
