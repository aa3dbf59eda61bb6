/* What a client has been told of one object, and how far it has got in showing that. */
#pragma once

#include "proxies/trail.h"

/* What is added to an object's pose to hide a jump, and then decays. */
typedef struct PoseOffset {
    vec3s position;
    versors rotation; /* of a body */
    float yaw;        /* of a character, in degrees */
    bool is_handover; /* it is from prediction, and not from a late update */
} PoseOffset;

typedef struct ProxyTrack {
    ObjectKey key;
    History samples;
    History places;     /* those of the samples, and the corners between them */
    Tick baseline_tick; /* the server uses no sample before this one again */
    Tick rested_until;  /* it kept to one sample until this tick, and was not sent meanwhile */
    uint32_t skipped;   /* as in its latest update */
    uint32_t epoch;     /* the client's, when its record last came */
    size_t charges[RECORD_KINDS]; /* bytes allowed for what its records have made */

    double delay; /* ticks behind the view */
    double time;  /* the tick on show */
    bool is_predicted;
    bool has_shown;     /* since it was made here */
    bool has_jumped;    /* its path is no longer where it was last shown */
    bool is_settled;    /* it is a body at the end of its path, with nothing left to do */
    uint32_t teleports; /* of the place last shown */
    ObjectKey parent;   /* likewise */
    double shown_at;    /* the view clock's age */
    uint64_t pass;      /* the last over the characters that has come to it */
    PoseOffset offset;
    int32_t entered[ANIMATOR_MAX_LAYERS]; /* as in the states on show, or -1 if not known */
} ProxyTrack;

/* NULL when memory runs out. */
ProxyTrack *track_create(ObjectKey key);
void track_destroy(ProxyTrack *track);

/* NULL if it has none of that tick. */
const Sample *track_sample_at(const ProxyTrack *track, Tick tick);

/* `samples` has room for it. */
void track_add(ProxyTrack *track, const Sample *sample, const Trail *trail);

/* Moves its time on with the view, and forgets what that has passed. */
void track_follow_view(ProxyTrack *track, const World *world, double view);

/* For when something else has set the object's state. */
void track_forget_shown(ProxyTrack *track);

/* The two either side of its time, which are the same one past either end. */
typedef struct SampleSpan {
    const Sample *from, *to; /* in `places`, only their places are there */
    float fraction;
} SampleSpan;

SampleSpan track_places(const ProxyTrack *track);
SampleSpan track_samples(const ProxyTrack *track);

/* In metres a tick, in its parent's frame: the mean over `ticks` either side of its time. */
vec3s track_velocity(const ProxyTrack *track, double ticks);

/* Takes one tick's share off its offset. Returns whether any is left. */
bool track_decay_offset(ProxyTrack *track, const World *world);
