/* The forms of a rig's clips that one animator needs: mirrored, and packed for posing. */
#pragma once

#include "animation/animator/clip_instance.h"
#include "animation/rig/mirror.h"
#include "animation/rig/packed_clip.h"

typedef struct PackedForm PackedForm;

/* All zero is ready for clip_store_free. */
typedef struct ClipStore {
    const Rig *rig;
    Mirror *mirror;
    Clip *mirrored;               /* for each of the rig's clips; all zero until it is needed */
    _Atomic(PackedForm *) *forms; /* a list for each clip number, and then one for the rest pose */
} ClipStore;

/* False when memory runs out. */
bool clip_store_init(ClipStore *store, const Rig *rig);
void clip_store_free(ClipStore *store);

/* Makes an instance of one of the rig's clips play its mirror image. False when memory runs out. */
bool clip_store_mirror(ClipStore *store, ClipInstance *instance);

/* The same for all instances of one clip, or of its mirror image, and below clip_store_count. */
static inline size_t clip_store_number(const ClipStore *store, const ClipInstance *instance) {
    return instance->mirror ? store->rig->clips.count + (size_t)(instance->clip - store->mirrored)
                            : (size_t)(instance->clip - store->rig->clips.items);
}

static inline size_t clip_store_count(const ClipStore *store) {
    return 2 * store->rig->clips.count;
}

/* An instance's clip without its root motion, or with NULL the rest pose. An additive one is its
 * difference from the first frame of the instance's reference. Each is packed when it is first
 * asked for, on any thread, so a clip that is never posed costs nothing. NULL when memory runs out.
 */
const PackedClip *clip_store_packed(const ClipStore *store, const ClipInstance *instance,
                                    bool is_additive);
