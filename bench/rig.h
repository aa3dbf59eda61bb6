/* A skeleton and its clips as Gait has loaded them, for a peer to build its own from. Lua passes a
 * BenchRig's address. */
#pragma once

#include <stddef.h>

#define BENCH_CLIPS 2
#define BENCH_MAX_JOINTS 128

typedef enum BenchPath { BENCH_TRANSLATION, BENCH_ROTATION, BENCH_SCALE, BENCH_PATHS } BenchPath;

/* Linear. A joint that a clip leaves alone has its rest as the one key. */
typedef struct BenchTrack {
    size_t key_count;
    const float *times;
    const float *values; /* three floats a key, or x, y, z, w for a rotation */
} BenchTrack;

typedef struct BenchClip {
    float start, end; /* seconds */
    BenchTrack tracks[BENCH_MAX_JOINTS][BENCH_PATHS];
} BenchClip;

typedef struct BenchRig {
    int joint_count;
    int parents[BENCH_MAX_JOINTS]; /* an earlier joint, or -1 */
    BenchClip clips[BENCH_CLIPS];
} BenchRig;
