/* A character's path, and how it is getting along it. It has this only while it has a path, or has
 * asked for one. Directions and velocities are level: their x and y are the world's x and z. */
#pragma once

#include "world/state/targets.h"

#include <cglm/struct/vec2.h>

#define MAX_PATH_CORNERS 100000
#define MAX_AVOIDED 8

typedef struct Corner {
    Point point;
    /* These follow from the points. */
    float left; /* metres from here to the end */
    float turn; /* the length of the change in unit direction, from 0 to 2; positive to the right */
} Corner;

typedef enum BottleneckProgress {
    BOTTLENECK_NONE,
    BOTTLENECK_FAR, /* it knows of it only from those who are ahead */
    BOTTLENECK_NEAR,
    BOTTLENECK_ENTERED, /* and perhaps just left */
} BottleneckProgress;

/* A place on the path that is too narrow for two, or for two crowds, to pass. */
typedef struct Bottleneck {
    BottleneckProgress progress;
    Point entrance;
    Point point;     /* the narrow place that is nearest to the agent */
    vec2s direction; /* the unit direction in which the agent goes through */
    float width;     /* metres, of the navmesh */
} Bottleneck;

/* Something that stood in the way, and that later searches keep clear of. */
typedef struct Blocker {
    Point center;
    float radius;   /* with the agent's own; zero for none */
    bool is_ground; /* rather than a character or a body, which the agent can see */
} Blocker;

typedef enum Hindrance { HINDRANCE_NONE, HINDRANCE_DETOUR, HINDRANCE_QUEUE } Hindrance;

typedef struct Agent {
    /* Other agents read from here to `next`. */
    int64_t followed_at;   /* the character's tick on which it last followed the path */
    int64_t queued_at;     /* likewise, on which it came to a bottleneck; or zero */
    vec2s heading;         /* the unit direction in which it would go, but for those who move */
    bool waiting;          /* for others to come through a bottleneck */
    Bottleneck bottleneck; /* the next, or one that it has only just left */
    ARRAY(Corner) corners; /* none, or two or more */
    uint32_t next;         /* the corner that it is making for, from 1 */

    bool stops;     /* at the end, rather than going on by a link */
    bool avoiding;  /* it goes at `velocity` until the next plan, and not straight to the corner */
    bool lost;      /* the path may no longer lead to the goal */
    bool blocked;   /* it has been, on this path */
    bool crowded;   /* it is up against those who stand on the end of the path */
    vec2s velocity; /* m/s */
    vec2s facing;   /* the direction that it is turning to */
    int32_t side;   /* on which it is passing what stands in its way: -1 left, 1 right, or 0 */
    Hindrance hindrance;
    float room;       /* metres to the nearest wall or obstacle */
    float until_plan; /* seconds, as are the next three */
    float age;        /* of the path */
    float waited;
    float stalled; /* since `nearest` was set, with time that is spent in a queue discounted */
    float nearest; /* the fewest metres that have been left */
    uint32_t teleport_count;

    uint32_t ticket; /* of a search that has yet to be served */
    Anchor goal;
    Point searched_for;           /* where the goal was then */
    Blocker avoided[MAX_AVOIDED]; /* the latest first */
} Agent;

/* All but the corners and `next`. */
extern const FieldTable agent_fields;

/* Sets each corner's `left` and `turn`. */
void agent_measure(Agent *agent);

void agent_destroy(Agent *agent);
