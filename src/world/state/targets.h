/* What a character's animation is bent toward. It has these only while one of them is in use. */
#pragma once

#include "animation/arms/goals.h"
#include "base/field.h"
#include "collision/shapes/body.h"
#include "motor/state/state.h"

/* A point in the frame of a body or of a character; or, with neither, in the world. */
typedef struct Anchor {
    BodyId body;
    CharacterId character;
    Point point;
} Anchor;

#define MAX_WAYPOINTS 16

/* Where a motion warp has the character at one phase. */
typedef struct Waypoint {
    float phase;
    vec3s offset; /* from the target, in its frame */
} Waypoint;

/* Root motion that is being stretched to end on a target. */
typedef struct MotionWarp {
    bool active;
    bool started; /* it has been given the state that was playing on its first tick */
    bool faces;   /* the target */
    Anchor target;
    vec3s facing;     /* the way to face at the end, in the target's frame; zero for any */
    float from, to;   /* the window, as phases */
    float seconds;    /* if not zero, the phase is a clock's that takes so long, and not a clip's */
    float phase;      /* that it has reached */
    float distance;   /* metres short of the target */
    float limit;      /* the most metres that it may add */
    float max_speed;  /* m/s, likewise */
    vec3s added;      /* metres so far, in the world */
    float clip_speed; /* m/s of the unwarped root motion on the last tick; negative before any */
    uint32_t state;   /* the id of that state's node */
    uint32_t teleport_count;
    int32_t waypoint_count;
    Waypoint waypoints[MAX_WAYPOINTS + 1]; /* in order; the one more is for where it began */
} MotionWarp;

/* In these three, a fade runs evenly between 0 and 1, and the weight is its smoothstep. */

typedef struct Aim {
    bool active;
    float fade;
    float following; /* a fade from straight ahead to the look direction */
    AimGoal goal;
} Aim;

typedef struct LookAt {
    bool active;
    bool has_target; /* false while it fades out */
    Anchor target;
    float fade;
    vec3s
        eased[2]; /* the target's yaw, pitch and distance from the head, smoothed once and twice */
    LookGoal goal;
} LookAt;

typedef struct LimbTarget {
    bool active;
    bool has_target; /* false while it fades out */
    bool turns;      /* to `rotation` */
    Anchor target;
    versors rotation; /* in the target's frame */
    float seconds;    /* of a fade, and of a move to a new point */
    float wanted_fade, fade, turn_fade;
    vec3s place;     /* of the target, in the character's frame */
    vec3s gap;       /* from there to where the move to it began */
    float move_left; /* the fraction of that move's time */
    float planted;   /* a fade, which rises while the character is on the ground */
    ReachGoal goal;
} LimbTarget;

/* A part begins with `active`, and is all zero while that is false. */
typedef struct Targets {
    MotionWarp warp;
    Aim aim;
    LookAt look;
    LimbTarget reaches[LIMB_COUNT];
    /* Not state: the goals of the tick before, for drawing between the two. */
    bool has_before;
    IkGoals before;
} Targets;

/* Offsets are into the struct of that name. */
extern const FieldTable motion_warp_fields, aim_fields, look_at_fields, reach_fields;

/* Limits, far above real use. */
#define MAX_WARP_DISTANCE 1e4  /* metres */
#define MAX_REACH_DISTANCE 100 /* metres; a target that is further off is taken to be so far */
#define MAX_TARGET_SECONDS 3600

/* Whether any part is active. */
bool targets_in_use(const Targets *targets);

IkGoals targets_goals(const Targets *targets);
