/* How a world that is a server or a client reaches the network layer, which is above it. */
#pragma once

#include "world/state/hooks.h"

/* How far from its true place something is drawn. */
typedef struct PoseError {
    vec3s shift;
    versors turn;
    float fov; /* degrees, of a camera */
} PoseError;

/* What is left to ease out of the picture after a correction. No tick depends on it. */
typedef struct RenderOffset {
    GaitType type; /* a character, a body or a camera */
    uint32_t id;
    /* The second decays, and the first follows it, so that the easing starts and ends gently. */
    PoseError shown, leading;
} RenderOffset;

typedef struct Replication {
    /* Takes the place of world_tick, and runs world_simulate or an isolated step. */
    GaitStatus (*step)(World *);
    /* Takes the place of cameras_rotate, while `is_stepping`. */
    void (*rotate_cameras)(World *);
    void (*destroy)(World *);
    /* A server's: calls `query` while things are where that character's client saw them. */
    GaitStatus (*rewind)(World *, CharacterId viewer, void (*query)(void *context), void *context);
    bool is_client, is_stepping;
    /* While a client `is_stepping`, the events that only its scripts have had are moved here. */
    ARRAY(Event) events;
    ARRAY(RenderOffset) offsets;
} Replication;
