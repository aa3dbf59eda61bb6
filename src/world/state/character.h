/* A motor with all that steers it: actions, a look source, a movement type and abilities. */
#pragma once

#include "animation/legs/foot_contact.h"
#include "animation/legs/foot_ik.h"
#include "animation/pose/offsets.h"
#include "world/definitions/input_binding.h"
#include "world/state/ability.h"
#include "world/state/actions.h"
#include "world/state/agent.h"
#include "world/state/camera.h"
#include "world/state/clock.h"
#include "world/state/history.h"
#include "world/state/ragdoll.h"
#include "world/state/targets.h"

/* What a movement type's `input` made of the last tick's raw input. If the script has declared it
 * pure, it is not called again with the same arguments. */
typedef struct InputMemo {
    bool pure, known;
    bool faced_look;
    float input[2];
} InputMemo;

/* What a character needs only in a world with triggers. */
typedef struct TriggerOverlaps {
    Point moved_from;     /* where this tick's move began */
    ARRAY(BodyId) inside; /* in order of id */
} TriggerOverlaps;

/* How the drawn body of its mount has moved a rider, in the rider's frame. */
typedef struct SeatMove {
    versors turn;
    vec3s shift;
} SeatMove;

typedef struct Animation {
    const Animator *animator; /* its archetype's; NULL in a snapshot that is being read */
    Playback playback;
    OffsetCache offsets;
    bool is_listed;          /* only while a list of characters to pose is being checked */
    uint32_t teleport_count; /* the character's, when `foot_ik` last saw it */
    FootIk foot_ik;
    GroundContacts contacts;
    SeatMove seat;
} Animation;

/* What follows from a character's input map, and from the bindings that it was given in play. */
typedef struct Player {
    ARRAY(InputBinding) bindings;
    float written[MAX_ACTIONS]; /* what they last gave each action */
    int64_t number;             /* its place among the players when it joined */
    int64_t pad;
    bool has_keyboard;
} Player;

/* What only a character with scripts needs. */
typedef struct ScriptData {
    Instance motor;
    uint64_t held_parameters; /* those of the animator that active abilities have set */
    uint64_t given_parameters, given_booleans; /* those ever set by name, and ever to a boolean */
    uint64_t observed;                         /* the events that have observers; see event_bit */
    double next_timer;                         /* no timer is due before this time */
    int32_t shared; /* the scripting side's table of that name; 0 until it needs one */
    bool *states;   /* whether each of its archetype's is in effect */
    Player *player; /* NULL with no input map */
    /* Nil for none: { name, setup_key, player = { number, rebound = { [action] = bindings } },
     * states = { [name] = true }, equipped = { [item] = slot } }. The first three are who it is,
     * and are no part of a snapshot of it alone. */
    Value attributes;
} ScriptData;

typedef struct Character {
    Motor motor; /* first, so that the crowd's motors are the characters */

    /* Read on every tick, and so kept together, from here to `actions`. */
    int64_t tick; /* its own count, which leaves the world's if it is stepped or restored alone */
    Clock clock;
    float raw_input[2], input[2];
    float last_raw_input[2]; /* of the tick before */
    Selector movement;
    InputMemo input_memo;
    bool independent_look; /* of the movement type: abilities do not turn it to the look source */
    bool dead, removed;
    bool was_grounded, was_crushed; /* as last told to listeners */
    bool resizing;                  /* to the wanted size, as soon as there is room */
    uint16_t busy;                  /* how many of its scripts' callbacks are running */
    uint32_t inside_layers;         /* of the triggers that it is in */
    Identity identity;
    AbilityList abilities;
    InputHistory history;
    double look_yaw, look_pitch; /* in the motor's up frame */
    Animation *animation;        /* NULL with no rig */
    Ragdoll *ragdoll;            /* NULL unless it is limp, or is getting up */
    Targets *targets;            /* NULL while it has none */
    Agent *agent;                /* NULL while it has no path */
    Actions actions;

    float *parameters;          /* the animator's stored ones; NULL while all are zero */
    vec3s own_gravity;          /* zero unless an ability overrides it */
    uint32_t teleport_count;    /* a frame must not be interpolated across a change in this */
    double grounded_changed_at; /* see character_now */
    float missed_turn; /* degrees that it has been carried round by, while its time is stopped */
    float wanted_radius, wanted_height;
    uint64_t random;    /* the state of its scripts' generator */
    uint64_t listeners; /* see event_bit */
    Archetype *archetype;
    TriggerOverlaps *overlaps; /* NULL until its world has had a trigger */
    Camera *camera;            /* NULL for none */
    ScriptData scripted;
} Character;

/* What a snapshot holds of it besides its motor, its scripts and its lists. */
extern const FieldTable character_fields;

/* What its clock reads, in ticks at a time scale of 1. Its moments are all stored as these. */
static inline double character_now(const Character *character) {
    return (double)character->tick - character->clock.lost_ticks;
}

/* With an unused instance of each of the archetype's abilities. NULL when memory runs out. */
Character *character_create(CharacterId id, Point position, double yaw, Archetype *archetype);

/* Frees all that it points to, and lets go of its archetype. */
void character_clear(Character *character);
void character_destroy(Character *character);

/* Goes through a character's instances: its motor's, movement types, abilities and views. */
typedef struct InstanceWalk {
    Character *character;
    int index; /* among the abilities, less two */
    Mode *choice;
} InstanceWalk;

Instance *instance_walk_next(InstanceWalk *walk);

#define FOR_EACH_INSTANCE(instance, owner)                                                         \
    for (InstanceWalk walk_ = {.character = (owner)}; walk_.character; walk_.character = NULL)     \
        for (Instance * (instance); ((instance) = instance_walk_next(&walk_));)

/* Of its movement types or its views. NULL for views, if it has no camera. */
static inline Selector *character_selector(Character *character, Kind kind) {
    if (kind == KIND_MOVEMENT) return &character->movement;
    return character->camera ? &character->camera->view : NULL;
}

/* After a change to the scripts that are in use, or to its observers. */
void character_listen(Character *character);

/* NULL if it has no rig. */
static inline const Model *character_model(const Character *character) {
    return character->archetype->model;
}

static inline const Value *character_attribute(const Character *character, const char *name) {
    return value_get(&character->scripted.attributes, name);
}

/* From the feet to the top of its shape, and the radius of its first capsule. */
float character_height(const Character *character);
float character_radius(const Character *character);

/* m/s along the ground, or across up while in the air. */
float character_speed(const Character *character);

static inline bool character_faces_look(const Character *character) {
    return (character->abilities.active & character->abilities.facing_look) &&
           !character->independent_look;
}

void character_teleport(Character *character, Point position, double yaw);
