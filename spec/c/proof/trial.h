/* A seeded run of the motor: a world, characters given random orders, and the oracle's judgement of
 * every tick. The seed decides everything, so a failure can be run again. */
#pragma once

#include "dice.h"
#include "motor/motor.h"
#include "oracle.h"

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
    FAULT_CACHE, /* it goes differently with its caches emptied before every tick */
    FAULT_COUNT
} Fault;

extern const char *const fault_names[FAULT_COUNT];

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
    char detail[256];
    uint64_t character_ticks, grounded_ticks, resting_ticks, blocked_ticks, crushed_ticks;
    uint64_t waiting_ticks; /* of bodies */
    double deepest;         /* overlap with a body that was not crushing anyone */
} Verdict;

/* In a random heap, or in `level` if that is not NULL. Given a `script`, it writes there a Lua
 * scene that does the same. */
Verdict trial_run(uint64_t seed, const Level *level, FILE *script);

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
typedef struct Moment {
    vec3s move, velocity;
    Ground ground;
    MotorIntent intent;
    bool crushed;
} Moment;

#define MOMENTS_KEPT 12

typedef struct Actor {
    Motor motor;
    Motor before; /* at the start of the tick; only the members above `shape` */
    MotorIntent intent;
    int order_age, order_length; /* ticks */
    int blocked_for, hung_for, reversals;
    vec3s last_move;
    Point reversals_began;
    bool was_resting;
    Moment moments[MOMENTS_KEPT]; /* by tick, in a ring */
    Patch wide, close;
} Actor;

/* Where a tick left a character. */
typedef struct Mark {
    Point position, ground;
} Mark;

typedef struct Trial {
    Dice dice;
    FILE *script;
    const Level *level;
    int tick, tick_rate, noted_tick;
    Pose place; /* of the heap: far from the origin, or on its side */
    bool colliding, shifting_gravity, has_crushers;
    Space *space;
    Crowd crowd;
    size_t body_count;
    Surface surfaces[TRIAL_MAX_BODIES]; /* the ground first */
    Actor actors[TRIAL_ACTORS];
    Mark *trail; /* by tick, then actor */
    bool forgetful;
    Verdict verdict;
} Trial;

/* Three for each triangle. */
typedef ARRAY(vec3s) Corners;

/* heap.c */
#define HEAP_HALF_WIDTH 6.0f
void heap_build(Trial *trial);

/* judge.c */
void judge_tick(Trial *trial, Actor *actor);
/* For a moving body that its velocities alone would have taken to `due`. */
void judge_body(Trial *trial, const Body *body, const Pose *due);
/* The least gap, up to `limit`, between a character moved by `offset` and everything else. */
double judge_room(Trial *trial, Actor *actor, Point offset, double limit);

/* The three arguments of a format's VEC. */
#define XYZ(v) (double)(v).x, (double)(v).y, (double)(v).z
#define VEC "{ %.17g, %.17g, %.17g }"
#define CAPSULE "{ from = " VEC ", to = " VEC ", radius = %.9g }"

/* script.c. Each does nothing unless the trial has a script. */
void script_begin(const Trial *trial);
/* A mesh with no corners is the level. */
void script_body(const Trial *trial, const Body *body, const Corners *corners);
void script_character(const Trial *trial, const Motor *motor);
/* A statement to run before this tick, in which c lists the characters and b the bodies. */
__attribute__((format(printf, 2, 3))) void script_order(Trial *trial, const char *format, ...);
void script_end(const Trial *trial);

/* Scales a vector or quaternion to a unit one that Lua, which does the same, will leave as it is.
 */
void script_normalize(float *components, int count);
