/* What foot IK is told of the ground, and what it remembers from frame to frame. */
#pragma once

#include "animation/animator/animator.h"
#include "collision/query.h"

/* Where the character is drawn, and on what. Feet look for ground straight down in the frame of
 * `pose`, and all of foot IK's positions are in that frame. */
typedef struct FootGround {
    const Space *space;
    Filter filter;
    float one_way_reach; /* metres above the ground up to which a foot finds one-way bodies */
    Pose pose;           /* in the world */
    versors lean;        /* from the character's own frame to that one */
    BodyId carrier;      /* the moving body that it stands on, if any */
    Pose relative;       /* to the carrier, or else to the world */
    vec3s drift;         /* m/s of a conveyor */
    double time;         /* seconds */
    bool grounded;
} FootGround;

typedef struct FootPlacement {
    vec3s ends[2], lateral; /* as last drawn, before the ground's height was added */
    vec3s offset;           /* across the ground, from where the clips have it */
    float twist;            /* degrees about up, likewise */
    float level;            /* of the ground under it */
    float lift;             /* added to the clips', to keep it from scraping */
    vec3s normal;
    float step_left; /* from 1 to 0, during a step back to where the clips have it */
    bool planted, has_just_landed;
    float swing_time, swing_left,
        last_swing;       /* seconds in the air: so far, to come, and last time */
    vec3s landed[2];      /* its ends, when it last came down */
    float lowest_landing; /* the level at which it may next */
    float spare;          /* how far above its level the leg then let the body be */
} FootPlacement;

/* All zero starts from scratch. */
typedef struct FootIk {
    bool started;
    double time;
    BodyId carrier;
    Pose relative;
    float weight;
    float pelvis, pelvis_target; /* metres up */
    float pitch;                 /* degrees nose up */
    vec3s velocity;              /* the character's recent m/s across the ground */
    float climb;                 /* and upward */
    FootPlacement feet[ANIMATOR_MAX_FEET];
} FootIk;
