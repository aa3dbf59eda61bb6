/* An object at one tick, as whole numbers. Zero stands for the usual value throughout, so a sample
 * that is sent with no baseline is short too. */
#pragma once

#include "proxies/keys.h"

/* How many steps make one metre, one turn, or one of whatever else is measured. */
enum {
    CHARACTER_STEPS = 64, /* of its position */
    BODY_STEPS = 1024,    /* finer, as a body may be a slow lift that fills the screen */
    DETAIL_STEPS = 128, /* of weights, seconds, parameters, sizes and the points that limbs reach */
    ROTATION_STEPS = 8192,
    YAW_BITS = 8,
    LOOK_BITS = 7,
    PHASE_BITS = 6,
    ENTERED_BITS = 4,
};

#define PHASE_STEPS ((1 << PHASE_BITS) - 1)
#define ENTERED_MASK ((1u << ENTERED_BITS) - 1)

/* A quaternion with w at or above zero, less the identity. */
typedef struct Turn {
    int32_t parts[4];
} Turn;

typedef struct BodySample {
    Turn rotation;
    int32_t sleeping;
} BodySample;

/* The state that a layer of the animator is in. */
typedef struct StateSample {
    int32_t node;
    int32_t entered; /* the low bits of the tick on which it began */
    int32_t fade;
    int32_t how;  /* the PLAY_ flags, and STATE_CROSS_FADES */
    int32_t rate; /* of a play */
} StateSample;

enum { STATE_CROSS_FADES = PLAY_ALL_FLAGS + 1 };

typedef struct ReachSample {
    int32_t weight, turn_weight, pull;
    int32_t point[3];
    Turn rotation;
} ReachSample;

/* IkGoals. */
typedef struct GoalSample {
    int32_t aim_weight, aim_side, aim_angles[2];
    int32_t look_weight, look_point[3];
    int32_t planted;
    ReachSample reaches[LIMB_COUNT];
} GoalSample;

typedef enum RagdollStage {
    RAGDOLL_NONE,
    RAGDOLL_MOVING,
    RAGDOLL_RESTING,
    RAGDOLL_GETTING_UP
} RagdollStage;

typedef struct RagdollSample {
    int32_t stage;
    int32_t bones; /* a bit for each that it has */
    int32_t time, fade, fade_from;
    int32_t hips[3];
    int32_t parents[RAGDOLL_BONES];
    Turn turns[RAGDOLL_BONES];
} RagdollSample;

/* What seldom changes, and so is passed over with one bit. */
typedef struct RareSample {
    Turn frame;
    int32_t size[2];    /* radius and height, unless its description gives capsules */
    int32_t clock_rate; /* less 1 */
    int32_t later_abilities;
    StateSample states[ANIMATOR_MAX_LAYERS - 1];
    int32_t phases[ANIMATOR_MAX_LAYERS - 1];
    GoalSample goals;
    RagdollSample ragdoll;
} RareSample;

enum {
    IS_AIRBORNE = 1,
    IS_SLIDING = 2,
    IS_DEAD = 4,
    IS_ATTACHED = 8, /* to its parent */
    IS_STOPPED = 16,
    IS_PASSABLE = 32,
};

typedef struct CharacterSample {
    int32_t phase; /* of the base layer. A client keeps it going, so it is no reason to send. */
    int32_t yaw;   /* from its mount's, if it has one */
    int32_t look[2];
    int32_t flags;
    int32_t abilities; /* a bit for each of the first 32 that is active */
    StateSample state;
    /* The parameters that the states in play read, but for those that follow from its motion. */
    int32_t inputs[ANIMATOR_MAX_INPUTS];
    RareSample rare;
} CharacterSample;

/* Where an object is at some tick. */
typedef struct Place {
    int64_t steps[3]; /* in its parent's frame */
    ObjectKey parent; /* what it stands on or rides, if that can move; or 0, for the world */
    uint32_t teleports;
    Tick tick;
} Place;

/* A body's is stored without the rest of a character's. */
typedef struct Sample {
    Place place;
    union {
        BodySample body;
        CharacterSample character;
    };
} Sample;

static inline size_t sample_size(ObjectKey key) {
    return key_is_body(key) ? offsetof(Sample, body) + sizeof(int64_t[3]) : sizeof(Sample);
}

_Static_assert(sizeof(BodySample) <= sizeof(int64_t[3]), "it fits, and keeps the next aligned");

static inline double position_steps(ObjectKey key) {
    return key_is_body(key) ? BODY_STEPS : CHARACTER_STEPS;
}

static inline Point place_point(ObjectKey key, const Place *place) {
    double step = 1 / position_steps(key);
    return (Point){(double)place->steps[0] * step, (double)place->steps[1] * step,
                   (double)place->steps[2] * step};
}

/* Whether a straight line between them means anything. */
static inline bool places_are_joined(const Place *a, const Place *b) {
    return a->parent == b->parent && a->teleports == b->teleports;
}

static inline const StateSample *sample_state(const CharacterSample *sample, int layer) {
    return layer ? &sample->rare.states[layer - 1] : &sample->state;
}

static inline int32_t sample_phase(const CharacterSample *sample, int layer) {
    return layer ? sample->rare.phases[layer - 1] : sample->phase;
}

/* Whether a client works this parameter out from a proxy's path. */
static inline bool parameter_follows_motion(int parameter) {
    return parameter == PARAMETER_YAW_RATE || parameter == PARAMETER_SPEED ||
           (parameter >= PARAMETER_TRAVEL && parameter <= PARAMETER_RISE);
}

static inline float detail_of(int32_t steps) { return (float)steps / DETAIL_STEPS; }

static inline float detail_between(int32_t from, int32_t to, float fraction) {
    return glm_lerp(detail_of(from), detail_of(to), fraction);
}

vec3s detail_point_between(const int32_t from[3], const int32_t to[3], float fraction);

/* In degrees, the short way round, of angles that have `bits` to a turn. */
double angle_between(int32_t from, int32_t to, int bits, double fraction);

Turn turn_of(versors rotation, int steps);

/* A unit quaternion, whatever the numbers. */
versors turn_between(const Turn *from, const Turn *to, int steps, float fraction);

/* An object's latest samples, oldest first. All zero is an empty one. */
typedef struct History {
    uint8_t *bytes;
    uint32_t size; /* of a sample */
    uint32_t first, count, capacity;
} History;

static inline Sample *history_item(const History *history, uint32_t index) {
    index += history->first;
    if (index >= history->capacity) index -= history->capacity;
    return (Sample *)(history->bytes + (size_t)index * history->size);
}

/* NULL if it is empty. */
static inline Sample *history_newest(const History *history) {
    return history->count ? history_item(history, history->count - 1) : NULL;
}

/* Makes room for another, of `size` bytes, unless it has `limit`. False when memory runs out. */
bool history_reserve(History *history, size_t size, size_t limit);

/* After that. If it is full, the oldest goes. */
void history_push(History *history, const Sample *sample);

void history_drop_oldest(History *history);

/* How many are of this tick or earlier. */
uint32_t history_count_until(const History *history, double tick);

/* The last of those, or else the oldest. It must not be empty. */
static inline const Sample *history_as_of(const History *history, double tick) {
    uint32_t count = history_count_until(history, tick);
    return history_item(history, count ? count - 1 : 0);
}
