/* What to load as a character: its model, and the clips and props from other files. */
#pragma once

#include "import/model.h"

typedef struct JointRename {
    const char *from, *to; /* its name in the clips' file, and in the rig */
} JointRename;

/* More clips for the same skeleton. Each replaces any earlier clip of its name. */
typedef struct ClipSource {
    const char *path;
    const char *name; /* for the file's longest clip, which is then the only one taken; or NULL */
    const JointRename *renames;
    size_t rename_count;
} ClipSource;

/* A rigid model that follows a joint. */
typedef struct JointAttachment {
    const char *path, *joint;
    Transform place; /* in metres, along the joint's own axes */
} JointAttachment;

typedef struct RigDef {
    const char *path;
    const char *root; /* NULL for the highest bone */
    float scale;
    float yaw; /* degrees more to turn it to the right, if it does not face +Z in its file */
    const ClipSource *clip_sources;
    size_t clip_source_count;
    const JointAttachment *props;
    size_t prop_count;
} RigDef;
