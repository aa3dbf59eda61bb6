/* What aim, look-at and reach are asked for at one moment, in the character's frame. */
#pragma once

#include "animation/animator/upper_body.h"

/* Each weight is from 0 to 1. At 0, the rest of its struct means nothing. */
typedef struct AimGoal {
    float weight;
    float yaw, pitch; /* degrees */
    float side;       /* which arm points: -1 the left, 1 the right, 0 both */
} AimGoal;

typedef struct LookGoal {
    float weight;
    vec3s point;
} LookGoal;

typedef struct ReachGoal {
    float weight;
    vec3s point;       /* for the wrist or the ankle */
    float turn_weight; /* of `rotation`; the end otherwise stays as the clips have it */
    versors rotation;  /* from pointing along -Z with the palm or the sole down */
    float pull;        /* metres by which the whole body may be moved */
} ReachGoal;

typedef struct IkGoals {
    AimGoal aim;
    LookGoal look;
    ReachGoal reaches[LIMB_COUNT];
    float planted; /* how much the feet that reach for nothing stay put when the body is moved */
} IkGoals;

/* Moves `goals` back toward those of the tick before, by a fraction of the tick. */
void ik_goals_rewind(IkGoals *goals, const IkGoals *before, float fraction);
