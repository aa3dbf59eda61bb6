/* Keyed motion of joints, sampled as glTF defines it. */
#pragma once

#include "animation/rig/humanoid.h"

typedef enum TrackPath { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE } TrackPath;

typedef enum Interpolation {
    INTERPOLATE_STEP,
    INTERPOLATE_LINEAR,
    INTERPOLATE_CUBIC
} Interpolation;

typedef struct Track {
    int32_t joint;
    TrackPath path;
    Interpolation interpolation;
    size_t key_count; /* at least 1 */
    float *times;     /* seconds, never falling */
    /* Three floats a key, or x, y, z, w for a rotation. A cubic key is three such values: the
     * tangent in, the value, and the tangent out. */
    float *values;
} Track;

typedef struct Clip {
    char *name;
    float start, duration; /* the times of the first key and of the last */
    ARRAY(Track) tracks;   /* in order of joint */
    bool has_root;
    int32_t root; /* in place of the rig's */
} Clip;

/* A skeleton and what it can play. */
typedef struct Rig {
    Skeleton skeleton;
    ARRAY(Clip) clips;
    int32_t root; /* the joint whose travel is root motion */
    Humanoid humanoid;
} Rig;

static inline int32_t clip_root(const Rig *rig, const Clip *clip) {
    return clip->has_root ? clip->root : rig->root;
}

static inline size_t track_width(const Track *track) {
    return track->path == TRACK_ROTATION ? 4 : 3;
}

static inline size_t track_value_count(const Track *track) {
    return track->key_count * track_width(track) *
           (track->interpolation == INTERPOLATE_CUBIC ? 3 : 1);
}

/* Outside its keys a track holds the nearest one. */
void track_sample(const Track *track, float time, Transform *transform);

/* The same as numbers, with a rotation not yet of unit length. */
vec4s track_value(const Track *track, float time);

/* Writes a transform for every joint: its rest where the clip has no track. */
void clip_sample(const Clip *clip, const Skeleton *skeleton, float time, Transform *pose);

/* One joint's matrix in the model's frame, at the cost of its ancestors alone. With no clip it is
 * the rest pose's, and NO_JOINT gives the identity. */
mat4s clip_joint_matrix(const Clip *clip, const Skeleton *skeleton, int32_t joint, float time);

#define JOINT_LIST_MAX 8 /* the ankles and toes of four legs */

typedef struct JointList {
    int32_t joints[JOINT_LIST_MAX];
    size_t count;
} JointList;

/* Where each is in the model's frame. An ancestor that they share is sampled once. */
void clip_joint_positions(const Clip *clip, const Skeleton *skeleton, JointList list, float time,
                          vec3s *positions);

/* Once its tracks are in: sorts them, and finds `start` and `duration`. */
void clip_finish(Clip *clip);

static inline int32_t rig_find_joint(const Rig *rig, const char *name) {
    return humanoid_find_joint(&rig->humanoid, &rig->skeleton, name);
}

/* NULL if there is none. */
const Clip *rig_find_clip(const Rig *rig, const char *name);

void track_free(Track *track);
void clip_free(Clip *clip);
void rig_free(Rig *rig);
