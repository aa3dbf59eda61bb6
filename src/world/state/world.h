/* Everything that a tick reads and writes. */
#pragma once

#include "base/map.h"
#include "base/record.h"
#include "gait/event.h"
#include "motor/motor.h"
#include "world/definitions/geometry.h"
#include "world/state/meshes.h"
#include "world/state/navigation.h"
#include "world/state/physics.h"
#include "world/state/replication.h"

#define MAX_CHARACTERS 1000000
#define MAX_BODIES 1000000
#define MAX_THREADS 256
#define MAX_SPEED 1e5       /* m/s, or degrees a second */
#define MAX_GRAVITY 1e4     /* m/s² */
#define MAX_CAST_SIZE 1e4   /* metres */
#define MAX_MOVE 1e4        /* metres at once */
#define TIME_TOLERANCE 1e-9 /* seconds; so that 0.2 s is 12 ticks and not 13 */

typedef ARRAY(Character *) Characters;

/* If it is there. The others keep their order. */
void characters_remove(Characters *list, const Character *character);

/* What a restore replaces of the world itself. */
typedef struct WorldState {
    int64_t tick; /* how many have begun */
    double tick_rate;
    Clock clock;
    float gravity;
    uint64_t random;
    BodyId last_body;
    CharacterId last_character;
    PathQueue paths;
    Value attributes; /* { controls = those that are not at rest } */
} WorldState;

/* A removal, or an edit of a description, that waits for the end of a phase. */
typedef struct DeferredChange {
    Value subject;   /* a handle; or nil, for the library's own changes */
    const char *key; /* NULL for a removal */
    Value value;
    uint64_t call; /* the outermost callback that asked */
} DeferredChange;

typedef struct EventBuffer {
    ARRAY(GaitEvent) list;
    ARRAY(Value *) blocks; /* that hold their names and arguments */
} EventBuffer;

/* While some characters are stepped alone. */
typedef struct IsolatedStep {
    ARRAY(Motor *) motors; /* in order of id */
    ARRAY(BodyId) bodies;  /* likewise */
    Map touched;           /* what their scripts have reached besides, by type and id */
    Writer undo;           /* how each of those was before */
} IsolatedStep;

/* What a host's own animator gives, in the units of MotorIntent. */
typedef struct HostRootMotion {
    CharacterId character;
    vec3s move;
    float turn;
} HostRootMotion;

struct GaitWorld {
    WorldState state;
    double tick_length; /* seconds, whatever the time scale */
    double dt;          /* the scaled seconds of the latest tick in which time passed */
    NameTables names;
    Space *space;
    Crowd crowd; /* use world_crowd, which first drops removed characters */
    size_t removed_count;
    CharacterId first_removed; /* the lowest id among those, while there are any */
    Characters players;        /* in order of number */
    Characters viewers;        /* those with cameras, in order of id */
    ARRAY(BodyInfo *) bodies;  /* in order of id */
    ARRAY(BodyInfo *) dirty_bodies;
    uint64_t clean_bodies_hash; /* the sum over those that are not changing, nor external */
    BodyId last_external_body;
    MeshStore meshes;
    Map named;         /* see world/objects/name_lookup.h */
    uint64_t revision; /* counts the changes to what is drawn */

    uint64_t scripts_loaded; /* counts whatever may have given a script the index of a name */
    Script motor;
    ARRAY(Archetype *) archetypes;
    Map archetypes_by_key;
    size_t
        archetypes_before_collection; /* how many there may be before the unused ones are dropped */
    Value scopes; /* the set of characters' names that the tuning or a mod singles out */
    Preset scene_preset;
    Instance scene; /* its preset is NULL if there is none */
    double next_scene_timer;

    const PhysicsHooks *physics;   /* NULL in gait-motor */
    struct Simulation *simulation; /* its own; NULL until there has been a prop */
    size_t prop_count;
    Map joints; /* see FOR_EACH_JOINT */

    Replication *replication; /* NULL unless it is a server or a client */

    const NavigationHooks *navigation_hooks; /* NULL in gait-motor */
    struct Navigation *navigation;           /* its own; NULL until a path has been asked for */

    const Hooks *hooks; /* NULL while it has no scripting side */
    void *scripts;
    struct Embedding *embedding; /* the C API's own; NULL in a world that Lua has made */
    int entries, callbacks; /* how deeply calls into the world, and out to scripts, are nested */
    int nested_starts;
    bool is_last_round;     /* of changes, so that any more will be cut off */
    uint64_t calls;         /* how many outermost callbacks there have been */
    Character *acting;      /* whose script is running; NULL for the scene's, or for none */
    const char *reason;     /* what the last can_start or can_stop to refuse gave; or NULL */
    IsolatedStep *isolated; /* NULL unless some characters are being stepped alone */
    ARRAY(DeferredChange) changes;
    ARRAY(HostRootMotion) root_motions; /* for the next tick alone */
    ARRAY(Event) events;
    uint64_t observed;          /* the events that have observers on the world; see event_bit */
    uint64_t observed_on_props; /* likewise, that have ever had one on some prop */
    uint64_t listeners;         /* those, and the scene's */
    bool buffers_events;        /* for a host to read after each tick */
    EventBuffer kept, published;
    Names buffered_names;        /* of those, so that a host can hold on to one */
    ARRAY(TriggerTouch) touches; /* scratch */
    Writer scratch, layouts;     /* for snapshots */
    struct Layouts *own_layouts;
    bool ticking, restoring;
    bool has_animators;   /* some character may have one */
    bool has_ragdolls;    /* likewise */
    bool has_targets;     /* likewise */
    bool has_timers;      /* likewise */
    bool has_uneven_time; /* some clock may not be steady */
    bool tracks_triggers; /* some character may be inside one */
    GaitStatus failure;   /* of something in this call that could not return a status */
    Text error;           /* why the last call failed */
};

/* Offsets are into WorldState. */
extern const FieldTable world_fields;

/* At 60 Hz, with Earth's gravity and one thread. NULL when memory runs out. */
World *world_create(uint64_t seed);

/* It calls no hook. */
void world_destroy(World *world);

/* After its tick rate or gravity has been set. */
void world_apply_state(World *world);

/* Empties the message of the last failure, for a new one to be added. */
static inline Text *world_error(World *world) {
    world->error.count = 0;
    return &world->error;
}

/* Returns `status`. */
PRINTF_LIKE(3, 4) GaitStatus world_fail(World *world, GaitStatus status, const char *format, ...);

/* "unknown NOUN 'word'; did you mean 'x'?", with GAIT_UNKNOWN_NAME. */
GaitStatus world_fail_unknown(World *world, const char *noun, const Suggestion *suggestion);

/* Defers a failure to the end of the call. Returns whether there was none. */
static inline bool world_defer_failure(World *world, GaitStatus status) {
    if (status && !world->failure) world->failure = status;
    return !status;
}

/* Has the library do something. GAIT_NO_SCRIPTS if there is none. */
GaitStatus world_request(World *world, const char *name, const Value *arguments, size_t count,
                         Value *result);

static inline void world_release(World *world, int32_t *reference) {
    if (*reference) world->hooks->release(world, *reference);
    *reference = 0;
}

/* NULL if there is none. */
Character *world_find_character(const World *world, CharacterId id);
BodyInfo *world_find_body(const World *world, BodyId id);

/* Of the first body whose id is not below this one. */
size_t world_body_index(const World *world, BodyId id);

/* Whether it is a body or a character that the world has, or is not a handle at all. */
bool world_has(const World *world, const Value *handle);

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

/* The same two, for those that take part in this tick. */
static inline size_t world_stepped_count(World *world) {
    return world->isolated ? world->isolated->motors.count : world_character_count(world);
}

static inline Character *world_stepped_at(const World *world, size_t index) {
    return world->isolated ? (Character *)world->isolated->motors.items[index]
                           : world_character_at(world, index);
}

/* For a pass through them all. A large crowd does not stay in the processor's cache from one pass
 * to the next, so this prefetches what a tick reads of one further on. */
static inline Character *world_stepped_prefetched(const World *world, size_t index) {
    enum { AHEAD = 4 };
    if (!world->isolated && index + AHEAD < world->crowd.motors.count) {
        const Character *next = world_character_at(world, index + AHEAD);
        const char *end = (const char *)&next->parameters;
        for (const char *byte = (const char *)&next->tick; byte < end; byte += CACHE_LINE)
            __builtin_prefetch(byte);
        __builtin_prefetch(&next->motor.crushed);
        __builtin_prefetch(&next->motor.yaw);
        __builtin_prefetch(&next->motor.ground);
        __builtin_prefetch(&next->motor.intent);
    }
    return world_stepped_at(world, index);
}

static inline bool world_is_client(const World *world) {
    return world->replication && world->replication->is_client;
}

/* False while others are being stepped alone. */
bool world_is_stepped(const World *world, const Character *character);

/* The generator that scripts draw on now: the acting character's, or else the world's. */
static inline uint64_t *world_random_state(World *world) {
    return world->acting ? &world->acting->random : &world->state.random;
}

uint64_t random_next(uint64_t *generator);

/* The scaled seconds since it began. */
static inline double world_time(const World *world) {
    return ((double)world->state.tick - world->state.clock.lost_ticks) * world->tick_length;
}

/* The scaled seconds of a character's latest tick in which time passed. Never zero. */
static inline double character_dt(const World *world, const Character *character) {
    return character->clock.rate * world->tick_length;
}

/* For drawing between ticks: its own seconds that pass in `lag` of the world's. */
static inline double character_lag(const World *world, const Character *character, double lag) {
    return character->clock.stopped ? 0 : lag * (character->clock.rate / world->state.clock.rate);
}

/* The scaled seconds since a moment that character_now gave. */
static inline double time_since(const World *world, const Character *character, double moment) {
    return (character_now(character) - moment) * world->tick_length;
}

static inline bool time_reached(const World *world, const Character *character, double since,
                                double seconds) {
    return time_since(world, character, since) >= seconds - TIME_TOLERANCE;
}

void event_free(Event *event);
void event_buffer_clear(EventBuffer *kept);
