/* A moving body's recent motion, carried on into the future. A client cannot run whatever drives a
 * platform, and yet needs it at the tick that it is predicting. */
#pragma once

#include "net/wire.h"
#include "world/state/world.h"

/* The moving bodies near a player that its client runs at its own tick. */
#define MAX_PLATFORMS 8

/* Backward differences from tick to tick, as speed, acceleration and jerk are: the first, the
 * second and so on. A packet has all but the last, which only tells how far to trust the others. */
enum { TREND_TERMS = 4, ROUGHNESS_TICKS = 9 };
typedef struct Trend {
    vec3s terms[TREND_TERMS];
    int horizon;                       /* on a client: for how many ticks it is a fair guess */
    float last_terms[ROUGHNESS_TICKS]; /* on a server: the size of the last term, on recent ticks */
} Trend;

typedef struct Trajectory {
    BodyId body;
    int64_t tick;
    Pose pose;
    Trend move, turn; /* metres; and degrees about an axis of that length */
    int known_terms;  /* on a server */
} Trajectory;

typedef struct Trajectories {
    int count;
    Trajectory items[MAX_PLATFORMS];
} Trajectories;

/* The moving body that it stands on or is attached to; or NULL. */
const Body *ridden_body(const World *world, const Motor *motor);

/* NULL if there is none. */
const Trajectory *trajectories_find(const Trajectories *list, BodyId body);

/* On a server, after a tick; and then after each one that follows. */
Trajectory trajectory_begin(const World *world, const Body *body);
void trajectory_extend(Trajectory *trajectory, const World *world, const Body *body);

/* They are all of one tick, which is not written. */
void trajectories_write(const Trajectories *list, Writer *writer);
void trajectories_read(Reader *reader, int64_t tick, Trajectories *list);

Pose trajectory_at(const Trajectory *trajectory, int64_t tick);

/* The turn from one rotation to another, as degrees about an axis of that length; and its use. */
vec3s rotation_vector(versors from, versors to);
versors turned_by(versors rotation, vec3s turn);
