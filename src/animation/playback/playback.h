/* Where one character has got to in an animator. Advancing it samples no pose. */
#pragma once

#include "animation/playback/cadence.h"
#include "animation/playback/pose_state.h"

#define LAYER_MAX_PLAYING 4

/* How a state or clip is played that was asked for by name, instead of reached by a transition. */
typedef struct PlayOverride {
    uint32_t flags;  /* zero for a state that a transition led to */
    uint32_t layer;  /* the id of the one that it is on, which need not be its own */
    uint32_t resume; /* the id of the node that it interrupted */
    float rate, fade_out;
} PlayOverride;

enum { PLAY_ON = 1, PLAY_LOOP = 2, PLAY_HOLD = 4, PLAY_ROOT_MOTION = 8, PLAY_ALL_FLAGS = 15 };

#define PLAY_MAX_RATE 1000
#define PLAY_MAX_FADE 60 /* seconds */

/* A state being played, with its choices made. */
typedef struct PlayingState {
    double time; /* seconds since it was entered */
    uint32_t id; /* of its node */
    float phase, weight;
    float fade;      /* seconds in which its weight rises from 0 to 1 */
    uint32_t fired;  /* the bits of the events sent on this cycle */
    uint32_t lifted; /* the bits of the feet that are in a swing; each state hands it to the next */
    float latched[ANIMATOR_MAX_LATCHED]; /* those inputs, when it was last the current state */
    vec2s momentum; /* the character's m/s, right and forward, at the layer's last transition */
    PlayOverride play;
    bool cross_fades; /* the pose fades into it, instead of being inertialised */
    Cadence cadence;
    /* Not state: */
    int32_t node;
    float frequency; /* cycles a second, on the last tick */
} PlayingState;

typedef struct LayerPlayback {
    int32_t count;
    PlayingState playing[LAYER_MAX_PLAYING]; /* the current one, then those that are fading out */
} LayerPlayback;

typedef struct InputPlayback {
    uint32_t id;
    float value;
    float change; /* on the last tick; not state */
} InputPlayback;

/* All zero is ready for playback_bind. */
typedef struct Playback {
    int32_t input_count, layer_count;
    InputPlayback inputs[ANIMATOR_MAX_INPUTS];
    LayerPlayback layers[ANIMATOR_MAX_LAYERS];
    PoseState pose;
} Playback;

/* Offsets are into PlayingState, and into InputPlayback. */
extern const FieldTable playing_state_fields, input_playback_fields;

typedef struct PlaybackTick {
    const float *parameters;
    float dt;
    float ground_speed; /* m/s for the feet to match; negative while root motion sets the pace */
    vec2s velocity;     /* the character's m/s, right and forward */
    Incline incline;
    bool airborne;
    bool wants_root_motion;
    bool steering;     /* the character is being asked to turn */
    bool keeps_states; /* no transition is taken, as the caller chooses the states */
    void (*send_event)(void *context, int32_t name);
    void (*send_footstep)(void *context, int leg);
    void *context;
} PlaybackTick;

typedef struct PlaybackResult {
    RootMotion root; /* but with its move in the frame that its turn leads to */
    vec2s momentum; /* m/s to add, for states that are fading out and have no travel of their own */
    float steered;  /* the fraction of the turn that is asked of the character to add */
    bool aimed;     /* its travel is to be turned to the way that the character is asked to go */
    float stride; /* how far through its stride the first layer is, from 0 to 1; or -1 if unknown */
    uint32_t finished; /* a bit for each layer whose play has just reached its end */
} PlaybackResult;

/* Before the first tick, and after a change of animator or a restore. What was playing carries on
 * wherever the animator has the same names; any other layer starts from scratch. */
void playback_bind(Playback *playback, const Animator *animator, const float *parameters);

PlaybackResult playback_advance(Playback *playback, const Animator *animator,
                                const PlaybackTick *tick);

/* Makes a state's node, or a prepared clip's, current on a layer. The layer's transitions wait
 * until it ends or is stopped. `how` needs only its flags, rate and fade_out. Of the tick, these
 * two read the parameters and the velocity. */
void playback_play(Playback *playback, const Animator *animator, int layer, int32_t node,
                   PlayOverride how, float fade, float phase, const PlaybackTick *tick);

/* Hands a layer that is playing something back to its transitions. */
void playback_stop(Playback *playback, const Animator *animator, int layer,
                   const PlaybackTick *tick);

/* The inputs' values, some fraction of the last tick ago. */
void playback_inputs(const Playback *playback, float ago, float values[ANIMATOR_MAX_INPUTS]);

/* The mix of one of a layer's states, given the inputs' values. */
void layer_mix(const LayerPlayback *layer, int index, const Animator *animator, const float *values,
               Mix *mix);

/* The weight of one of a layer's states, `lag` seconds before the end of the last tick. */
float layer_state_weight(const LayerPlayback *layer, int index, float lag);

static inline const AnimatorState *playing_definition(const PlayingState *playing_state,
                                                      const Animator *animator) {
    return &animator->states.items[animator->nodes.items[playing_state->node].state];
}

static inline bool playing_loops(const PlayingState *playing_state, const Animator *animator) {
    uint32_t flags = playing_state->play.flags;
    return flags ? flags & PLAY_LOOP : playing_definition(playing_state, animator)->loop;
}

/* Whether it was asked for by name, and has played to its end. */
static inline bool play_has_finished(const PlayingState *playing_state) {
    return (playing_state->play.flags & (PLAY_ON | PLAY_LOOP)) == PLAY_ON &&
           playing_state->phase == 1;
}

/* Of its state, or of the clip that it plays with none. */
static inline const char *playing_name(const PlayingState *playing_state,
                                       const Animator *animator) {
    const char *name = playing_definition(playing_state, animator)->name;
    return name ? name : animator->nodes.items[playing_state->node].instance.clip->name;
}

/* Whether the base layer is playing something that moves the character, whatever the motor's
 * parameters say. */
static inline bool playback_drives_root(const Playback *playback, const Animator *animator) {
    const PlayingState *current = &playback->layers[0].playing[0];
    return (current->play.flags & PLAY_ROOT_MOTION) &&
           animator->nodes.items[current->node].has_root_motion && !play_has_finished(current);
}
