/* A clip whose root joint has been keyed again, with the root motion taken out. */
#pragma once

#include "animation/animator/clip_instance.h"

typedef struct InPlaceClip {
    Clip clip;     /* its tracks borrow their keys, from the instance's clip and from `root` */
    Track root[3]; /* by TrackPath; they share their times */
} InPlaceClip;

/* False when memory runs out. Either way, it is for in_place_clip_free. */
bool in_place_clip_init(InPlaceClip *in_place, const ClipInstance *instance, const Rig *rig);
void in_place_clip_free(InPlaceClip *in_place);
