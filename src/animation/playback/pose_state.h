/* The part of a playback that says what its pose is: which clips each layer shows, and which
 * transitions it is still settling from. A tick keeps this list and samples nothing, and the pose
 * is a function of it alone, so no frame that is drawn or skipped can change a later one.
 *
 * A transition is inertialised. The new state is shown at once, together with an offset that makes
 * up the difference in pose and velocity, and then decays. The offsets of interrupted transitions
 * add up, so each needs only the clips on either side of its own moment. */
#pragma once

#include "animation/animator/mix.h"
#include "base/field.h"

#define LAYER_MAX_CLIPS 32

/* Over all layers. A transition that finds no room is shown when an earlier one has ended. */
#define POSE_MAX_TRANSITIONS 8
#define POSE_MAX_TRANSITION_CLIPS (2 * LAYER_MAX_CLIPS)

typedef struct ActiveClip {
    uint32_t key;    /* of its node */
    int32_t state;   /* which of its layer's playing states it came from; 0 is the current one */
    float phase;     /* at the end of the last tick */
    float frequency; /* cycles a second, on that tick */
    float weight;
    float earlier_weight; /* at the start of that tick */
    int32_t node;         /* not state */
} ActiveClip;

typedef struct LayerClips {
    uint32_t id;      /* of the layer */
    bool cross_fades; /* it shows every playing state, and not only the current one */
    bool is_waiting;  /* for room to begin a transition */
    int32_t count;
    ActiveClip items[LAYER_MAX_CLIPS]; /* their weights add up to 1, or less with an empty state */
} LayerClips;

typedef struct Inertialisation {
    int32_t layer;
    float age, duration;          /* seconds */
    int32_t from_count, to_count; /* of the clips shown just before it, and just after */
    uint32_t serial;              /* tells it from this playback's others; not state */
} Inertialisation;

typedef struct PoseState {
    uint32_t last_serial; /* not state */
    int32_t transition_count, transition_clip_count;
    Inertialisation transitions[POSE_MAX_TRANSITIONS]; /* oldest first */
    LayerClips layers[ANIMATOR_MAX_LAYERS];
    ActiveClip transition_clips[POSE_MAX_TRANSITION_CLIPS]; /* those of each transition in turn */
} PoseState;

/* Offsets are into ActiveClip, LayerClips and Inertialisation. */
extern const FieldTable active_clip_fields, layer_clips_fields, inertialisation_fields;

/* A playing state, as a tick has left it. */
typedef struct StateProgress {
    const Mix *mix;
    double time;
    float phase, frequency;
    float weight, earlier_weight; /* in a cross-fade, at the end of the tick and at its start */
} StateProgress;

typedef struct LayerProgress {
    int layer, count;
    const StateProgress *states; /* the current one first */
    float dt;
    float blend_time; /* the current state's */
    /* Whether the current state began on this tick, and by what kind of transition. */
    bool was_entered, cross_fades;
    float fade;
} LayerProgress;

/* Keeps what was restored, or played by an earlier animator, if it fits this one. Otherwise it
 * empties the state and returns false, and each layer is then to be followed, with no fade. */
bool pose_state_bind(PoseState *state, const Animator *animator);

void pose_state_follow(PoseState *state, const Animator *animator, const LayerProgress *progress);

/* For a state that has been put in place of another with the same animator: it shows the pose that
 * the other did, and settles from that in so many seconds. With no room, it is left as it is. */
void pose_state_ease_from(PoseState *state, const PoseState *before, float seconds);

/* Where it was, `lag` seconds before the end of the last tick. */
static inline float active_clip_phase(const ActiveClip *clip, const ClipInstance *instance,
                                      float lag) {
    float phase = clip->phase - lag * clip->frequency;
    /* Rounding must not take a cycle that has just begun back to its end. */
    if (phase > -1e-6f && phase < 1) return glm_max(phase, 0);
    return instance->loop ? phase - floorf(phase) : glm_clamp_zo(phase);
}
