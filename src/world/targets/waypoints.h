/* The points that a motion warp passes through on the way to its target. */
#pragma once

#include "animation/animator/mix.h"
#include "world/state/world.h"

/* Reads the option `through` into a warp that has its window. `origin` is the target's own point,
 * in the frame that they are given in. */
GaitStatus waypoints_read(World *world, const Value *options, Point origin, MotionWarp *warp);

/* Makes the path begin at an offset from the target, unless it has begun by that phase. */
void waypoints_begin(MotionWarp *warp, float phase, vec3s offset);

/* The clips that are being warped, and the phase at which they are to be on the target. */
typedef struct WarpedClips {
    const Mix *mix;
    float end;
    versors rotation; /* from the character's frame to the target's */
} WarpedClips;

/* Where the character is to be at a phase, from the target and in its frame: on the clips' own
 * path, plus a smooth curve that brings it to each waypoint in turn. */
vec3s waypoints_place(const MotionWarp *warp, const WarpedClips *clips, float phase);
