/* Keeps the picture continuous when a client's prediction is corrected: what has been moved is
 * drawn where it was, and eases over to where it is. */
#pragma once

#include "world/camera/eye.h"
#include "world/state/world.h"

/* Where that character, body or camera is drawn, given where it is. */
Pose render_offset_pose(const World *world, GaitType type, uint32_t id, Pose pose);
Eye render_offset_eye(const World *world, CharacterId viewer, Eye eye);

/* The rest are for a world with a `replication`. */

/* It has been moved, and is to be drawn for now as if it had not. Only a camera's `fov` counts. */
void render_offset_absorb(World *world, GaitType type, uint32_t id, Eye from, Eye to);
void render_offset_clear(World *world, GaitType type, uint32_t id);

/* Once a tick. */
void render_offsets_decay(World *world);
