/* Clips with left and right exchanged, whatever the axes of a rig's joints. */
#pragma once

#include "animation/rig/clip.h"

/* How each joint of one rig takes its motion from its opposite. */
typedef struct Mirror Mirror;

/* NULL when memory runs out. */
Mirror *mirror_create(const Rig *rig);
void mirror_destroy(Mirror *mirror);

/* False when memory runs out. Either way, `mirrored` is for clip_free. */
bool mirror_clip(const Mirror *mirror, const Clip *clip, Clip *mirrored);
