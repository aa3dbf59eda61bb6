/* An animator for one rig: what every character that plays it shares. Its maker fills in the
 * lists, with every index in range, and calls animator_prepare; it does not change after that. */
#pragma once

#include "animation/animator/blend.h"
#include "animation/animator/clip_store.h"
#include "animation/animator/leg.h"
#include "animation/animator/upper_body.h"
#include "animation/rig/joint_set.h"

#define ANIMATOR_MAX_LAYERS 6
#define ANIMATOR_MAX_INPUTS 16
#define ANIMATOR_MAX_BLEND_DEPTH 3
#define ANIMATOR_MAX_LATCHED 2
#define NO_INPUT (-1)
#define NO_NODE (-1)
#define NO_PARAMETER (-1)

/* What a parameter measures, where clips can be measured the same way. */
typedef enum Measure {
    MEASURE_NONE,
    MEASURE_SPEED,
    MEASURE_RIGHT,
    MEASURE_FORWARD,
    MEASURE_TURN
} Measure;

/* A parameter as blends and layers follow it. */
typedef struct AnimatorInput {
    uint32_t id; /* a hash of its name */
    int32_t parameter;
    Measure measure;
    float smoothing; /* seconds */
} AnimatorInput;

typedef enum NodeKind { NODE_EMPTY, NODE_CLIP, NODE_BLEND, NODE_CHOICE } NodeKind;

/* A motion. Its children are consecutive, and come after it. */
typedef struct AnimatorNode {
    NodeKind kind;
    uint32_t id; /* a hash of the names of its layer and state and of the choices that lead to it */
    uint32_t key; /* derived: as its id, but also of its place in its blend, so none share it */
    int32_t state;
    bool has_position;
    vec2s position; /* in its parent's blend; or in x, the value for which it is chosen */
    int32_t first_child, child_count;
    int32_t inputs[2];    /* of a blend; the second may be NO_INPUT */
    int32_t parameter;    /* of a choice */
    bool has_root_motion; /* derived: some clip under this state's motion has root motion */
    BlendSpace space;
    ClipInstance instance;
} AnimatorNode;

typedef struct NodeKey {
    uint32_t key;
    int32_t node;
} NodeKey;

typedef struct AnimatorState {
    char *name; /* NULL for the one that all of the rig's own clips share */
    int32_t layer, node;
    int32_t progress, rate; /* the inputs that set its phase and multiply its rate, or NO_INPUT */
    float blend_time;       /* the least seconds in which its pose goes from some clips to others */
    bool loop, match_speed, match_turn, match_direction, ik;
    bool aims;
    float aim_side; /* which arm points: -1 the left, 1 the right, 0 both */
} AnimatorState;

/* Tested instead of a parameter. */
enum { SUBJECT_TIME = -1, SUBJECT_PHASE = -2, SUBJECT_FINISHED = -3 };

enum { ORDER_BELOW = 1, ORDER_EQUAL = 2, ORDER_ABOVE = 4 };

typedef struct AnimatorCondition {
    int32_t subject;
    uint32_t orders; /* those in which the subject may stand to the value */
    float value;
} AnimatorCondition;

static inline bool condition_passes(const AnimatorCondition *condition, float value) {
    uint32_t order = value < condition->value   ? ORDER_BELOW
                     : value > condition->value ? ORDER_ABOVE
                                                : ORDER_EQUAL;
    return condition->orders & order;
}

typedef struct AnimatorTransition {
    int32_t from, to;                         /* states; `from` may be ANY_STATE */
    int32_t first_condition, condition_count; /* all must hold */
    float fade, phase;
    bool sync, restart, cross_fade;
    /* Derived, so that a long run of transitions about abilities is skipped at once: */
    int32_t required_parameter; /* a parameter that it cannot hold with at zero, or NO_PARAMETER */
    int32_t skip_count;         /* how many of the transitions straight after it need the same */
} AnimatorTransition;

#define ANY_STATE (-1)

typedef struct AnimatorLayer {
    char *name;
    uint32_t id;         /* a hash of that */
    int32_t first_state; /* where it starts */
    int32_t first_transition, transition_count;
    float weight;
    int32_t weight_input; /* multiplies the weight, or NO_INPUT */
    bool is_additive;
    bool mask[SKELETON_MAX_JOINTS];
} AnimatorLayer;

/* Which ways foot IK bends the clips to the character's motion. */
typedef struct Warping {
    bool stride, orientation;
    float lean; /* multiplies the usual amount */
} Warping;

typedef struct Animator {
    const Rig *rig;
    ClipStore clips;     /* derived */
    ARRAY(NodeKey) keys; /* derived: one for each node, in order of key */
    ARRAY(AnimatorNode) nodes;
    /* Derived: the last nodes stand for the rig's clips, in order, so that any can be played. Each
     * is empty until animator_prepare_clip, as most never are. */
    int32_t first_clip_node;
    ARRAY(AnimatorState) states;
    ARRAY(AnimatorTransition) transitions;
    ARRAY(AnimatorCondition) conditions;
    int32_t input_count, layer_count, leg_count;
    AnimatorInput inputs[ANIMATOR_MAX_INPUTS];
    AnimatorLayer layers[ANIMATOR_MAX_LAYERS]; /* the first has no mask and no weight */
    Leg legs[ANIMATOR_MAX_FEET];
    uint64_t leg_joints[JOINT_SET_WORDS]; /* those that foot IK reads, with their ancestors */
    UpperBody upper_body;
    /* The inputs that mean nothing once a state is left, so that it fades out on their last values.
     * A slot that is not needed is NO_INPUT. */
    int32_t latched[ANIMATOR_MAX_LATCHED];
    bool ik;
    Warping warping;
    bool footsteps;         /* whether to find and report footfalls */
    int32_t footstep_event; /* the owner's number for that event */
    float ik_reach;  /* metres up or down that foot IK looks for ground; 0 goes by the legs */
    float wheelbase; /* derived: from the hind feet to the front ones; 0 on two legs */
} Animator;

void animator_free(Animator *animator);

/* NO_NODE if none has that key. */
int32_t animator_find_key(const Animator *animator, uint32_t key);

/* The node that holds one of its clip instances. */
static inline int32_t animator_node_of(const Animator *animator, const ClipInstance *instance) {
    const char *node = (const char *)instance - offsetof(AnimatorNode, instance);
    return (int32_t)((const AnimatorNode *)node - animator->nodes.items);
}

/* The HEEL and TOE of each leg in turn. */
JointList animator_foot_joints(const Animator *animator);
