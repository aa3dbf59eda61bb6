/* Makes one humanoid's clips into clips of another. */
#pragma once

#include "import/humanoid/legs.h"

typedef struct Retargeter {
    const Physique *target;
    Physique source;
    bool is_motion_capture;
    int32_t
        ground_root; /* the source's joint that travels on the ground; NO_JOINT if its hips do */
    Drivers drivers;
    LegPair legs;
} Retargeter;

/* Both humanoids are connected, and face forward. False when memory runs out. Either way,
 * retargeter_close must follow. */
bool retargeter_open(Retargeter *retargeter, const Physique *target, const Importer *source);
void retargeter_close(Retargeter *retargeter);

/* Gives an empty clip the tracks that play one of the source's, with the same timing. Only the hips
 * and the root are moved, so each bone keeps its length. False when memory runs out. */
bool retarget_clip(Retargeter *retargeter, const Clip *clip, Clip *out);
