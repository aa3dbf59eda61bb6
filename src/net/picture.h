/* On a client: what the player sees and holds, which a correction must not disturb. */
#pragma once

#include "net/digest.h"
#include "net/input.h"
#include "net/trajectory.h"
#include "world/camera/eye.h"

typedef struct PicturedCharacter {
    CharacterId id;
    Pose pose;
    uint32_t teleport_count;
    bool was_predicted; /* or else it was a proxy, whose count of teleports means nothing */
    const Animator *animator;
    PoseState clips;
    FootIk foot_ik;
} PicturedCharacter;

typedef struct Picture {
    int character_count, body_count;
    PicturedCharacter characters[MAX_PREDICTED]; /* the player's first */
    struct {
        BodyId id;
        Pose pose;
    } bodies[MAX_PLATFORMS];
    Input pending; /* with the look direction */
    bool has_camera;
    Eye eye;
    uint32_t cut_count;
    HeldSteering steering;
} Picture;

/* Of a group that the world has. `predicted` is the one that has been predicted so far. */
void picture_take(const World *world, const Group *group, const Group *predicted,
                  const Trajectories *platforms, Picture *picture);

/* Gives the player back its input and its look direction, and has all that has moved since drawn
 * from where it was. A teleport stays a cut. */
void picture_keep(World *world, const Picture *picture);
