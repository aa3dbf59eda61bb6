/* Everything that a tick reads and writes. */
#pragma once

#include "gait/world.h"
#include "motor/crowd.h"
#include "sim/character.h"
#include "sim/events.h"
#include "sim/motion.h"

#define MAX_CHARACTERS 1000000
#define MAX_BODIES 1000000
#define MAX_THREADS 256
#define MAX_SPEED 1e5     /* m/s, or degrees a second */
#define MAX_BODY_SIZE 1e6 /* metres */
#define MAX_FRICTION 100
#define MAX_CAST_SIZE 1e4 /* metres */
/* The last bit of a mask has no name: it stands for every layer that has not been named yet. */
#define MAX_LAYERS 31
#define TIME_TOLERANCE 1e-9 /* seconds; so that 0.2 s is 12 ticks and not 13 */

struct GaitWorld {
    int64_t tick; /* how many have begun */
    double tick_rate, dt;
    uint64_t random;
    BodyId last_body;
    CharacterId last_character;

    Space *space;
    Crowd crowd; /* use world_crowd, which first drops removed characters */
    size_t removed_count;
    CharacterId first_removed; /* the lowest id among those, while there are any */
    ARRAY(Mesh *) meshes;      /* every one that it has held, for snapshots to refer to */
    ARRAY(Motion) motions;
    struct {
        Names actions, abilities, events, feet, layers, parameters;
    } names;

    Hooks hooks;
    uint32_t wanted_stages; /* a bit for each Stage that hooks.stage is to be called at */
    uint64_t listeners;     /* for the events of all characters; see event_bit */
    ARRAY(Event) events;
    bool keeps_events; /* for a C program to read after each tick */
    ARRAY(GaitEvent) kept_events;
    ARRAY(TriggerTouch) touches; /* scratch */
    bool ticking;
    bool has_animators;   /* some character may have one */
    bool tracks_triggers; /* some character may be inside one */
    int nested_starts;
    GaitStatus failure; /* of something in this tick that had no one to tell */
};

/* Offsets are into World. */
extern const FieldTable world_fields;

/* At 60 Hz, with Earth's gravity and one thread. NULL when memory runs out. */
World *world_create(uint64_t seed);
void world_destroy(World *world);

GaitStatus world_set_tick_rate(World *world, double tick_rate);

GaitStatus world_tick(World *world);

/* Runs what waited for the end of a phase, and delivers events. For after a change between ticks.
 */
void world_settle(World *world);

static inline void world_run_stage(World *world, Stage stage) {
    if (world->wanted_stages >> stage & 1) world->hooks.stage(world->hooks.context, stage);
}

/* Gives `body` its id, and makes its `settled` pose its pose. */
GaitStatus world_add_body(World *world, Body *body);

/* Swaps the caller's reference for a borrowed one to the world's own mesh of that content. */
GaitStatus world_adopt_mesh(World *world, Mesh **mesh);
Mesh *world_find_mesh(const World *world, uint64_t hash);

GaitStatus world_add_character(World *world, Point position, double yaw, const MotorShape *shape,
                               Character **out);

/* Not while a phase is going through the characters. Its memory lasts until world_crowd. */
void world_remove_character(World *world, Character *character);

/* NULL if there is none. */
Character *world_find_character(const World *world, CharacterId id);

void world_drop_removed(World *world);

static inline Crowd *world_crowd(World *world) {
    if (world->removed_count) world_drop_removed(world);
    return &world->crowd;
}

static inline size_t world_character_count(World *world) {
    return world_crowd(world)->motors.count;
}

/* In order of id, for an index below world_character_count. */
static inline Character *world_character_at(const World *world, size_t index) {
    return (Character *)world->crowd.motors.items[index];
}

/* The same, for a pass through them all. A large crowd does not stay in the processor's cache from
 * one pass to the next, so this sends for what a tick reads of one further on. */
static inline Character *world_character_in_turn(const World *world, size_t index) {
    enum { AHEAD = 4 };
    if (index + AHEAD < world->crowd.motors.count) {
        const Character *next = world_character_at(world, index + AHEAD);
        const char *end = (const char *)&next->parameters;
        for (const char *byte = (const char *)next->raw_input; byte < end; byte += CACHE_LINE)
            __builtin_prefetch(byte);
        __builtin_prefetch(&next->motor.crushed);
        __builtin_prefetch(&next->motor.yaw);
        __builtin_prefetch(&next->motor.ground);
        __builtin_prefetch(&next->motor.intent);
    }
    return world_character_at(world, index);
}

uint64_t world_random(World *world);

static inline double world_time_since(const World *world, double tick) {
    return ((double)world->tick - tick) * world->dt;
}

static inline bool world_time_reached(const World *world, double since, double seconds) {
    return world_time_since(world, since) >= seconds - TIME_TOLERANCE;
}
