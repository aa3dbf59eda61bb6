/* What aim, look-at and reach need to know of a rig, found once. */
#pragma once

#include "animation/rig/clip.h"

typedef enum LimbName { LIMB_HAND_L, LIMB_HAND_R, LIMB_FOOT_L, LIMB_FOOT_R, LIMB_COUNT } LimbName;

/* An arm or a leg of a humanoid. */
typedef struct Limb {
    int32_t collar; /* or NO_JOINT */
    int32_t upper, middle, end;
    vec3s top;     /* where `upper` rests, in the model's frame */
    float length;  /* metres, when straight */
    vec3s bend;    /* the way that `middle` goes as it bends, in the frame of `upper` */
    versors level; /* of `end` in the model's frame, along -Z with the palm or the sole down */
} Limb;

/* Degrees that a person turns the head, with some help from the spine. */
#define DEFAULT_LOOK_YAW 85
#define DEFAULT_LOOK_PITCH 60

typedef struct LookChain {
    JointChain chain;         /* up to the head; empty for a rig that cannot look about */
    float max_yaw, max_pitch; /* degrees */
    /* The rest is derived. */
    int32_t spine_count; /* how many of the first joints are a humanoid's spine */
    vec3s gaze;          /* straight ahead at rest, in the head's frame */
} LookChain;

typedef struct UpperBody {
    LookChain look;
    Limb limbs[LIMB_COUNT]; /* of a humanoid alone */
} UpperBody;

/* As scripts name them, ending in NULL. */
extern const char *const limb_names[LIMB_COUNT + 1];

/* Finds all that is derived. A humanoid whose look chain is empty gets its spine, neck and head.
 * False if some joint of the chain is not under the one before it. */
bool upper_body_prepare(UpperBody *body, const Rig *rig);
