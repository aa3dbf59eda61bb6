/* Changes the tree of a model's joints, and leaves every joint where its clips had it. */
#pragma once

#include "import/importer.h"

/* `parents` has an entry for each joint, and no circle. The joints are sorted afterwards. */
bool import_reparent(Importer *importer, const int32_t *parents);

/* Numbers the joints afresh, here and in all that refers to them, so that parents come first. */
bool import_sort_joints(Importer *importer);
