/* A seeded run of the motor: a world, characters given random orders, and the oracle's judgement of
 * every tick. The seed decides everything, so a failure can be run again. */
#pragma once

#include "motor/motor.h"
#include "oracle.h"
#include "rng.h"

#include <stdio.h>

#define TRIAL_ACTORS 8
#define TRIAL_TICKS 1200
#define TRIAL_MAX_BODIES 64

typedef enum Fault {
    FAULT_NONE,
    FAULT_NOT_FINITE,
    FAULT_INSIDE,  /* geometry, by over a millimetre */
    FAULT_CROWDED, /* inside another character, likewise */
    FAULT_THROUGH, /* no route that it had time for leads to where it is */
    FAULT_TOO_FAR, /* moved further than its speed explains */
    FAULT_DRIFT,
    FAULT_STUCK, /* asked to walk where there is room, or hanging in the air */
    FAULT_SHAKE,
    FAULT_WAITS, /* a body has been held back, though it crushes or no one is crushed */
    FAULT_SINKS, /* into the top of a one-way body that should have held it */
    FAULT_POPS,  /* up, out of a one-way body that it was passing through */
    FAULT_CRUSHED_BY_ONE_WAY,
    FAULT_DROP,  /* drop_through gave the wrong answer, or did not do as it said */
    FAULT_CACHE, /* it goes differently with its caches emptied before every tick */
    FAULT_COUNT
} Fault;

extern const char *const fault_names[FAULT_COUNT];

/* What a trial may have, besides boxes, spheres, meshes and walkers. Its seed picks among those
 * that are allowed. */
typedef enum Feature {
    FEATURE_SHAPES = 1, /* capsules, cylinders, hulls and height fields */
    FEATURE_RESIZING = 2,
    FEATURE_ONE_WAY = 4,
    FEATURE_PUSHING = 8,
    ALL_FEATURES = 15
} Feature;

#define FEATURE_COUNT 4

/* In order of their bits. */
extern const char *const feature_names[FEATURE_COUNT];

/* A model file's mesh to hold trials in. Trials on many threads may share one. */
typedef struct Level {
    const char *path;
    Body body;
    Surface surface;
} Level;

typedef struct Verdict {
    Fault fault; /* the first, which ends the trial */
    int tick;
    CharacterId character;
    unsigned features; /* that the trial had */
    char detail[256];
    uint64_t character_ticks, grounded_ticks, resting_ticks, blocked_ticks, crushed_ticks;
    uint64_t waiting_ticks; /* of bodies */
    uint64_t one_way_ticks; /* spent standing on a one-way body */
    uint64_t drops, resizes;
    double deepest; /* overlap with a body that was not crushing anyone */
} Verdict;

/* In a random yard, or in `level` if that is not NULL. Given a `replay`, it writes there a Lua
 * scene that does the same. */
Verdict trial_run(uint64_t seed, unsigned allowed_features, const Level *level, FILE *replay);

/* Adds up the counts. */
void verdict_add(Verdict *total, const Verdict *verdict);

/* Prints a failed trial's seed and fault on one line. */
void verdict_print(FILE *out, uint64_t seed, const Level *level, const Verdict *verdict);

/* The rest is shared by the files that make up a trial. */

/* The triangles of the ground within a distance of a point. */
typedef struct Patch {
    Surface surface;
    Point center;
    double radius;
} Patch;

/* How a tick ended, kept for the report of a fault. */
typedef struct TickLog {
    vec3s move, velocity;
    Ground ground;
    MotorIntent intent;
    bool crushed;
} TickLog;

#define TICKS_LOGGED 12

typedef struct Actor {
    Motor motor;
    Motor before; /* at the start of the tick; only the members above `shape` */
    MotorIntent intent;
    int order_age, order_length, air_ticks; /* ticks */
    int blocked_for, hung_for, reversals;
    vec3s last_move;
    Point reversals_began;
    bool was_resting;
    bool covered;              /* a body has just been resized onto it, so it is to be let out */
    bool unsettled;            /* a body that it touched has just been resized */
    bool parting;              /* being let out has put it inside another character */
    TickLog log[TICKS_LOGGED]; /* by tick, in a ring */
    Patch wide, close;
} Actor;

/* Where a tick left a character. */
typedef struct TracePoint {
    Point position, ground;
} TracePoint;

typedef struct Trial {
    Rng rng;
    FILE *replay;
    const Level *level;
    unsigned features;
    int tick, tick_rate, noted_tick;
    Pose place; /* of the yard: far from the origin, or on its side */
    bool colliding, shifting_gravity, has_crushers, has_moving_solids;
    Space *space;
    Crowd crowd;
    size_t body_count;
    Surface surfaces[TRIAL_MAX_BODIES]; /* the ground first */
    Actor actors[TRIAL_ACTORS];
    TracePoint *trace; /* by tick, then actor */
    bool clears_caches;
    Verdict verdict;
} Trial;

/* Three for each triangle. */
typedef ARRAY(vec3s) Corners;

/* yard.c */
#define YARD_HALF_WIDTH 6.0f
void yard_build(Trial *trial);

/* Gives a body another size, if it is of a shape that has one. */
void yard_resize(Trial *trial, size_t index);

/* measure.c. Each separation is the least, up to `limit`, with the character moved by `offset`. */
typedef enum Obstacles {
    FIXED = 1,
    WAITING = 2,
    CRUSHING = 4,
    MOVING = WAITING | CRUSHING,
    FIXED_ONE_WAY = 8,
    MOVING_ONE_WAY = 16,
    ONE_WAY = FIXED_ONE_WAY | MOVING_ONE_WAY
} Obstacles;

Obstacles kind_of(const Body *body);
Point on_character(const Motor *motor, vec3s local);
Segment axis_of(const Motor *motor, const Capsule *capsule);
/* A body's surface, or enough of it for a ball; NULL if the ball is nowhere near. */
const Surface *surface_near(const Trial *trial, Actor *actor, size_t index, Point center,
                            double radius);
double body_separation(const Trial *trial, Actor *actor, unsigned obstacles, Point offset,
                       double limit);
/* From one whole surface. */
double surface_separation(const Surface *surface, const Motor *motor, Point offset, double limit);
double pair_separation(const Motor *first, const Motor *second, Point offset, double limit);
double character_separation(const Trial *trial, const Motor *motor, Point offset, double limit);
/* From solid bodies and characters. */
double separation_from_all(Trial *trial, Actor *actor, Point offset, double limit);

/* verdict.c */
void report_fault(Trial *trial, const Actor *actor, Fault fault, double amount);

/* judge.c. In metres: */
#define MAX_OVERLAP 1e-3
#define SKIN_WIDTH 0.005
void judge_tick(Trial *trial, Actor *actor);
/* For a moving body that its velocities alone would have taken to `due`. */
void judge_body(Trial *trial, const Body *body, const Pose *due);

/* judge_one_way.c */
void judge_one_way(Trial *trial, Actor *actor);
/* Just after motor_drop_through, which gave `dropped`. `ground` is the body that it stood on. */
void judge_drop(Trial *trial, Actor *actor, BodyId ground, bool dropped);
/* Whether the top of a one-way body is nearer than `limit` to a character moved by `offset`. */
bool one_way_obstructs(const Trial *trial, const Actor *actor, Point offset, double limit);

/* The three arguments of a format's VEC. */
#define XYZ(v) (double)(v).x, (double)(v).y, (double)(v).z
#define VEC "{ %.17g, %.17g, %.17g }"
#define CAPSULE "{ from = " VEC ", to = " VEC ", radius = %.9g }"

/* replay.c. Each does nothing unless the trial has a replay. */
void replay_begin(const Trial *trial);
/* A mesh with no corners is the level. */
void replay_body(const Trial *trial, const Body *body, const Corners *corners);
/* As an order. */
void replay_resize(Trial *trial, const Body *body);
void replay_character(const Trial *trial, const Motor *motor);
/* A statement to run before this tick, in which c lists the characters and b the bodies. */
__attribute__((format(printf, 2, 3))) void replay_order(Trial *trial, const char *format, ...);
void replay_end(const Trial *trial);

/* Scales a vector or quaternion to a unit one that Lua, which does the same, will leave as it is.
 */
void replay_normalize(float *components, int count);
