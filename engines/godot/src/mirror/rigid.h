/* A RigidBody3D is a hosted body: Godot moves it, and Gait says how characters pushed it. */
#pragma once

#include "mirror/source.h"

/* Before a tick, once the source has followed its node. */
void rigid_give_motion(const Scenery *scenery, Source *source);

/* After a tick. */
void rigid_take_impulse(const Scenery *scenery, Source *source, const GaitImpulse *impulse);
