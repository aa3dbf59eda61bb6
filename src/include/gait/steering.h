/* Following a path among other characters. See docs/navigate.md. Most programs need none of this:
 * they set the `destination` of the ability `navigate`, and start it. This is in `gait`, and not in
 * `gait-motor`. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives it a path from where it is, through these points. With none, it takes its path away. */
GAIT_API GaitStatus gait_character_set_path(GaitWorld *world, GaitCharacterId character,
                                            const GaitVec3 *points, size_t count);

typedef struct GaitPathAnswer {
    bool waiting;   /* the tick's budget is spent: ask again after the next. The rest is zero. */
    double length;  /* metres */
    GaitValue link; /* nil; or the first link, at whose start the character's path ends */
    double beyond;  /* the metres from there on */
} GaitPathAnswer;

/* Gives it a path to a gait_vec, a gait_body or a gait_character. `costs`, and GAIT_REFUSED, are as
 * for gait_character_path_to. `avoid` is nil, or a list of points to keep away from if there is
 * another way. */
GAIT_API GaitStatus gait_character_request_path(GaitWorld *world, GaitCharacterId character,
                                                GaitValue goal, GaitValue costs, GaitValue avoid,
                                                GaitPathAnswer *out);

/* The corners that it has yet to reach. Writes up to `capacity`, and counts them all. */
GAIT_API GaitStatus gait_character_path_ahead(GaitWorld *world, GaitCharacterId character,
                                              GaitVec3 *points, size_t capacity, size_t *count);

typedef struct GaitFollowDef {
    double pace;      /* the strength of its input on a straight */
    double tolerance; /* metres from the end at which it has arrived */
    double turn_rate; /* degrees a second, or infinity; see gait_character_steering */
    bool strafes;     /* otherwise it travels only along its facing */
} GaitFollowDef;

GAIT_API GaitFollowDef gait_follow_def_default(void);

typedef enum GaitFollowStatus {
    GAIT_FOLLOW_UNDER_WAY,
    GAIT_FOLLOW_ARRIVED,
    GAIT_FOLLOW_LOST,    /* it needs a new path, and meanwhile does what it can with this one */
    GAIT_FOLLOW_BLOCKED, /* it has made no progress for about a second, since this was last said */
    GAIT_FOLLOW_NO_PATH,
} GaitFollowStatus;

/* What a character should do on the coming tick. */
typedef struct GaitFollowStep {
    GaitFollowStatus status;
    double right, forward; /* m/s, in its own frame */
    double turn;           /* degrees to the way that it should face */
    double left;           /* metres of the path */
} GaitFollowStep;

/* Call it once before each tick, and set the character's actions from the result. */
GAIT_API GaitStatus gait_character_follow_path(GaitWorld *world, GaitCharacterId character,
                                               const GaitFollowDef *def, GaitFollowStep *out);

#ifdef __cplusplus
}
#endif
