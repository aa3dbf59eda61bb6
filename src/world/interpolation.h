/* Where things are at a moment between the last two ticks. No tick depends on it. */
#pragma once

#include "world/camera/eye.h"
#include "world/state/world.h"

/* Degrees of look input that no tick has taken yet. */
typedef struct PendingLook {
    double yaw, pitch;
} PendingLook;

typedef struct PastPose {
    uint32_t id;
    uint32_t teleport_count;
    Pose pose;
} PastPose;

typedef ARRAY(PastPose) PastPoses; /* in order of id */

typedef struct PastEye {
    CharacterId id;
    uint32_t cut_count;
    Eye eye;
} PastEye;

/* The world as it was before its last tick. All zero remembers nothing. */
typedef struct Past {
    PastPoses bodies, characters;
    ARRAY(PastEye) eyes; /* in order of id */
} Past;

typedef struct Moment {
    World *world;
    const Character *viewer; /* whose camera is looked through; NULL for a view of everything */
    PendingLook pending;
    float share; /* of the way from the past to the world as it is */
    float back;  /* metres by which the eye is pulled back from the camera */
} Moment;

/* Before a tick. False when memory runs out. */
bool past_remember(Past *past, World *world);
void past_free(Past *past);

Pose between_body(const Past *past, const Moment *moment, const Body *body);
Pose between_character(const Past *past, const Moment *moment, const Character *character);

/* As the last tick left it. */
Eye camera_eye(const Character *viewer);

/* The moment must have a viewer. */
Eye between_eye(const Past *past, const Moment *moment);
