/* One node with collision, and the bodies that stand for it in Gait's world. */
#pragma once

#include "bridge/values.h"
#include "gait/world.h"
#include "mirror/colliders.h"
#include "mirror/layers.h"

/* What all the sources of one world share. */
typedef struct Scenery {
    GaitWorld *gait;
    Handles *handles;
    Layers layers;
    Var edits;    /* a Dictionary that counts the edits to each Shape3D in use, by its id */
    Var on_edit;  /* a Callable that takes that id; or nil */
    Var problems; /* an Array that gathers warnings; with nil they are printed */
} Scenery;

typedef struct Part {
    GaitBodyId body;
    bool is_dynamic;
    Transform offset; /* from the node, with no scale */
} Part;

typedef struct Source {
    GDExtensionObjectPtr object;
    ObjectId id;
    ColliderKind kind;
    bool moves;     /* it is of a kind that does, or has been seen to */
    bool is_due;    /* for a comparison with its node, out of turn */
    bool is_asleep; /* as Gait was last told */
    bool has_reported;
    uint64_t fingerprint;
    uint32_t surface_hash, mass_hash;
    Transform transform; /* the node's, when its bodies were last placed */
    Transform stretch;   /* the scale that they were made with */
    LIST(Part) parts;
} Source;

/* Makes its bodies again if the node's shapes or layers have changed, and updates their surface. */
void source_refresh(Scenery *scenery, Source *source);

/* Moves its bodies to where the node is. */
void source_follow(Scenery *scenery, Source *source);

void source_clear(Scenery *scenery, Source *source);

static inline Transform source_part_place(const Source *source, const Part *part) {
    return transform_times(transform_rigid(source->transform), part->offset);
}
