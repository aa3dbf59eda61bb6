/* The way from where a foot is to its next footprint, and how high it must be all along it. */
#pragma once

#include "animation/legs/footprint.h"

#define SWING_MAX_CORNERS 8

/* The least height of the sole, above the path's start, when its centre has gone some distance. */
typedef struct PathCorner {
    float distance, height;
} PathCorner;

typedef struct SwingPath {
    Vec3A start;
    Vec3A direction; /* level, and of unit length */
    float length;
    float half_width; /* how far the foot may stray to either side, if it is obstructed */
    bool is_obstructed;
    /* The upper convex hull of the ground that the sole passes over, from start to end. */
    int count;
    PathCorner corners[SWING_MAX_CORNERS];
} SwingPath;

/* Chooses the footprint for a foot that would land at `wanted`, whose height does not matter, and
 * finds the path to it. `from` is on or above the ground. */
Footprint swing_path_plan(SwingPath *path, const FootGround *ground, const Leg *leg,
                          const Footprint *from, Vec3A wanted, Vec3A right);

/* The same path to another end, over ground that is taken to be clear. */
void swing_path_straighten(SwingPath *path, Vec3A start, Vec3A end);

/* In the ground frame. Beyond its ends, that of the nearer. */
float swing_path_height(const SwingPath *path, float distance);

/* The distance at which the path, going on from `distance`, rises above `height`; or infinity. */
float swing_path_limit(const SwingPath *path, float distance, float height);

/* The metres a swing that a foot must rise or fall by, to follow it without being held up. */
float swing_path_climb_rate(const SwingPath *path);
