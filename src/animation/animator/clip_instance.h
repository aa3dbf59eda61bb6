/* A clip as an animator plays it: at some rate, in some direction, with its root motion extracted.
 * Its phase runs from 0 to 1 in the order of play. */
#pragma once

#include "animation/rig/clip.h"

#include <cglm/struct/vec2.h>

/* A move and a turn to the right, in the frame that the character had before them. */
typedef struct RootMotion {
    vec3s move; /* metres; -Z is forward */
    float turn; /* degrees */
} RootMotion;

typedef struct ClipEvent {
    int32_t name; /* the owner's number for it */
    float time;   /* seconds into the clip, or before its end if negative */
    float phase;
    uint32_t bit; /* shared with the same occurrence of this name in the clips it blends with */
} ClipEvent;

/* In a cycle; a power of two. */
#define CONTACT_SAMPLES 64

/* A bit for each foot. One that is just above the ground is in neither mask. */
typedef struct FootContacts {
    uint8_t down, lifted;
} FootContacts;

typedef struct ClipInstance {
    const Clip *clip;
    const Clip
        *reference; /* whose first frame it counts from on an additive layer; NULL for its own */
    float rate, offset;
    bool loop, reverse;
    bool mirror;                /* once it is prepared, its clips are the mirror images */
    bool has_speed, has_offset; /* given, rather than to be measured */
    vec2s speed;                /* m/s right and forward that its feet imply, at a rate of 1 */
    ARRAY(ClipEvent) events;

    /* The rest is derived. */
    float frequency;        /* cycles a second */
    vec2s velocity;         /* m/s right and forward as it is played, on average */
    float turn_rate;        /* degrees/s, likewise */
    float peak_turn_rate;   /* degrees/s: the furthest that it turns either way, over its length */
    bool turns;             /* at any point */
    bool is_unsynced;       /* it plays at its own rate, not at its blend's phase */
    ARRAY(RootMotion) path; /* from the clip's first frame, at even steps; empty if in place */
    bool steps;             /* some foot is lifted */
    FootContacts contacts[CONTACT_SAMPLES]; /* at even phases; see footfall.h */
    struct FootTrack *foot_tracks;          /* one block, or NULL; see legs/foot_track.h */
} ClipInstance;

/* About +Y. */
vec3s vec3_turned(vec3s v, float degrees_right);

/* False when memory runs out. */
bool clip_instance_extract_root_motion(ClipInstance *instance, const Rig *rig);

/* For a clip made in place: finds `speed` from how its planted feet move back, and `offset`
 * from when the first of them lands. */
void clip_instance_measure_stride(ClipInstance *instance, const Rig *rig, const int32_t *toes,
                                  size_t count);

/* For the mirror image of a cycle with root motion: finds the `offset` at which the first foot
 * lands when it does in the original. `toes` are a left one and its right. */
void clip_instance_exchange_feet(ClipInstance *instance, const Rig *rig, const int32_t toes[2]);

/* Once `speed` and `offset` are settled: finds `velocity`, and the phases of its events. */
void clip_instance_finish(ClipInstance *instance);

void clip_instance_free(ClipInstance *instance);

/* Seconds into the clip: at a phase, and a fraction of the way from its first frame to its last. */
float clip_instance_time(const ClipInstance *instance, float phase);
float clip_instance_time_of(const ClipInstance *instance, float fraction);

/* Of the clip's own time; negative in reverse. */
float clip_instance_seconds_per_cycle(const ClipInstance *instance);

/* From one phase to a later one, which may be several cycles on. */
RootMotion clip_instance_root_motion(const ClipInstance *instance, float from, float to);

/* These leave root motion out. */
Transform clip_instance_root_at(const ClipInstance *instance, const Rig *rig, float time);
void clip_instance_sample(const ClipInstance *instance, const Rig *rig, float phase,
                          Transform *pose);
vec3s clip_instance_joint_position(const ClipInstance *instance, const Rig *rig, int32_t joint,
                                   float phase);
void clip_instance_joint_positions(const ClipInstance *instance, const Rig *rig, JointList list,
                                   float phase, vec3s *positions);
