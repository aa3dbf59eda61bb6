/* What the legs are told on each frame, and what they remember from the last. Places are in the
 * ground frame (see ground.h), and are carried into each new one. */
#pragma once

#include "animation/legs/posed_sole.h"
#include "animation/legs/swing_path.h"

/* How the character is moving over its ground, where it is drawn. */
typedef struct LegInput {
    FootGround ground;
    Pose relative;          /* of the ground frame to the carrier, or else to the world */
    QuatA tilt;             /* from the character's own frame to the ground frame */
    Vec3A velocity;         /* m/s over the ground; level */
    Vec3A carried_velocity; /* m/s of the ground itself */
    Vec3A drift;            /* the part of that which is a conveyor's */
    double time;            /* seconds */
    float turn_rate;        /* radians/s to the right */
    bool grounded;
    bool is_tilted;
} LegInput;

/* A foot is either planted on its footprint, or swinging toward it. */
typedef struct Foot {
    float raise; /* metres that it was drawn above its centre, as its leg could not reach */
    float unchecked_time; /* seconds since the ground under a planted foot was looked at */
    bool planted;
    bool needs_plan; /* its swing has no path yet */
    bool left_early; /* it was lifted from a stance that the clips are still in */

    /* As it was last drawn. */
    Vec3A centre, right, normal;
    Vec3A offset;    /* from where the warped clips had its centre */
    QuatA twist;     /* about up, likewise */
    QuatA turn;      /* of the sole about its centre, from the clips' pose */
    PosedSole posed; /* as that pose had it */

    Footprint print;
    Vec3A wanted, wanted_right; /* where the clips would have had that */

    SwingPath path;
    Vec3A origin;   /* where the swing began */
    Vec3A slope;    /* level and uphill: the rise for each metre, over its latest stride */
    float distance; /* along its path */
    float time_gone, time_left; /* seconds */
    float min_time_left;        /* of a step that it is taking on its own account */
    float climb_speed;          /* m/s up or down that the path needs */
    float ramp;        /* a height that goes from the origin's to the footprint's, evenly in time */
    float level;       /* one that does so evenly with distance */
    float start_level; /* that, above the path's start, when the path was planned */
} Foot;

/* How the clips' locomotion is bent to fit the character's. All is smoothed. */
typedef struct Warp {
    QuatA heading;      /* of the legs, about up */
    Vec3A stretch[2];   /* what is added to a foot for each metre of its stride along X, and Z */
    Vec3A velocity;     /* lags behind the character's, by as much as it is accelerating */
    Vec3A acceleration; /* m/s² */
    Vec3A lean;         /* level: the way that the body leans, in radians */
    Vec3A slope;        /* as a Foot's */
    float turn_rate;    /* as a LegInput's */
} Warp;

/* The height of the ground that a pair of legs carries the body over. */
typedef struct Girdle {
    float level, target;
    float crouch;       /* metres below their ground that its legs will need it to be */
    float time_to_look; /* seconds until that is worked out again */
} Girdle;

/* All zero starts from scratch. */
typedef struct FootIk {
    bool started;
    double time;
    BodyId carrier;
    Pose relative, pose; /* of the ground frame, as a LegInput has them */
    float weight;        /* 1 while the feet are placed, and then falling to 0 */
    float share;         /* of what was playing, that wanted them placed */
    Warp warp;
    Girdle girdles[ANIMATOR_MAX_FEET / 2];
    float hip_height; /* in the clips, on average */
    float rise;       /* metres up that the body is moved */
    float pitch;      /* and the sine of how far its nose is raised */
    Foot feet[ANIMATOR_MAX_FEET];
} FootIk;
