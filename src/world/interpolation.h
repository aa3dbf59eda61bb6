/* Where things are at a moment between the last two ticks. No tick depends on it. */
#pragma once

#include "world/camera/eye.h"
#include "world/state/world.h"

/* Degrees of look input that no tick has taken yet. */
typedef struct PendingLook {
    double yaw, pitch;
} PendingLook;

typedef struct PreviousPose {
    uint32_t id;
    uint32_t teleport_count;
    Pose pose;
} PreviousPose;

typedef ARRAY(PreviousPose) PreviousPoses; /* in order of id */

typedef struct PreviousEye {
    CharacterId id;
    uint32_t cut_count;
    Eye eye;
} PreviousEye;

/* The world as it was before its last tick. All zero remembers nothing. */
typedef struct PreviousTick {
    PreviousPoses bodies, characters;
    ARRAY(PreviousEye) eyes; /* in order of id */
} PreviousTick;

typedef struct RenderView {
    World *world;
    const Character *viewer; /* whose camera is looked through; NULL for a view of everything */
    PendingLook pending;
    float alpha; /* from 0 at the previous tick to 1 at the current one */
    float back;  /* metres by which the eye is pulled back from the camera */
} RenderView;

/* Before a tick. False when memory runs out. */
bool previous_tick_capture(PreviousTick *previous, World *world);
void previous_tick_free(PreviousTick *previous);

/* Whether a tick's move is far longer than its velocity explains. */
bool body_was_teleported(const World *world, const Body *body, Point from, Point to);

Pose interpolate_body(const PreviousTick *previous, const RenderView *view, const Body *body);
Pose interpolate_character(const PreviousTick *previous, const RenderView *view,
                           const Character *character);

/* As the last tick left it. */
Eye camera_eye(const Character *viewer);

/* The view must have a viewer. */
Eye interpolate_eye(const PreviousTick *previous, const RenderView *view);
