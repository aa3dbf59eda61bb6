/* A character's animator: its place in a tick, and the poses that can be asked of it. */
#pragma once

#include "animation/footwork.h"
#include "sim/archive.h"
#include "sim/hooks.h"

typedef struct GaitWorld World;
typedef struct Model Model;

typedef struct Animation {
    /* Borrowed. Both are NULL after a restore, until character_set_animator. */
    const Animator *animator;
    const Model *model;
    Playback playback;
    uint32_t teleport_count; /* the character's, when `footwork` last saw it */
    Footwork footwork;
} Animation;

/* What was playing carries on by name. A NULL animator takes the rig away. */
GaitStatus character_set_animator(World *world, Character *character, const Animator *animator,
                                  const Model *model);

/* NULL if it has no rig. */
const Model *character_model(const Character *character);

/* Advances every animator, giving root motion to the motors and events to the queue. */
void animations_advance(World *world);

/* Each joint's matrix in the character's frame, for a character that is being drawn at `position`
 * and `rotation`, `lag` seconds behind the last tick. Foot IK follows on from the previous call. */
void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints);

typedef struct AnimationLayouts {
    Layout play, input;
} AnimationLayouts;

void write_animation_layouts(Writer *writer);
void read_animation_layouts(Reader *reader, AnimationLayouts *layouts);
void write_animation(const Character *character, Writer *writer);
void read_animation(World *world, Character *character, const AnimationLayouts *layouts,
                    Reader *reader);
