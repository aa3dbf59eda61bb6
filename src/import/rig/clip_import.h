/* Brings clips from other files into a rig that is being loaded. */
#pragma once

#include "import/humanoid/physique.h"
#include "import/rig_def.h"

/* One of a file's clips, which is to take the place of the rig's clip of that index. */
typedef struct ForeignClip {
    size_t file, clip, place;
} ForeignClip;

/* Clips of other humanoids, which wait until the rig stands as it finally will. */
typedef struct ForeignClips {
    ARRAY(Importer) files;
    ARRAY(ForeignClip) clips;
} ForeignClips;

/* Once the rig's humanoid is mapped. Takes clips for the same skeleton, and adds any others to
 * `foreign`, with an empty clip in the rig for each. */
bool import_clips(Importer *importer, const ClipSource *source, ForeignClips *foreign);

bool import_foreign_clips(Importer *importer, const Physique *physique, ForeignClips *foreign);
void foreign_clips_free(ForeignClips *foreign);
