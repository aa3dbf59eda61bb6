/* What to load as a character: its model, and the clips and props from other files. */
#pragma once

#include "import/model.h"

typedef struct JointRename {
    const char *from, *to; /* its name in the clips' file, and in the rig */
} JointRename;

typedef struct JointCorrection {
    HumanoidJoint joint;
    const char *name; /* of the model's joint that stands for it, or NULL if none does */
} JointCorrection;

typedef struct JointCorrections {
    const JointCorrection *items;
    size_t count;
} JointCorrections;

/* More clips, for the same skeleton or for any humanoid. Each replaces any earlier clip of its
 * name.
 */
typedef struct ClipSource {
    const char *path;
    const char *name; /* for the file's longest clip, which is then the only one taken; or NULL */
    const JointRename *renames;
    size_t rename_count;
    JointCorrections humanoid;
    bool fills_gaps; /* the rig's own clips stand instead, and it must be a humanoid */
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
    float height; /* metres to fit it to, instead; or 0 */
    float yaw;    /* degrees more to turn it to the right, if it does not face +Z in its file */
    bool has_yaw; /* if not, a humanoid that is fitted or takes others' clips is turned as it needs
                   */
    JointCorrections humanoid;
    const char *const *hidden; /* names of meshes */
    size_t hidden_count;
    const ClipSource *clip_sources;
    size_t clip_source_count;
    const JointAttachment *props;
    size_t prop_count;
} RigDef;
