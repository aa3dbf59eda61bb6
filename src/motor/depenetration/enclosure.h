/* Tells whether a mesh has closed round a character.
 *
 * A mesh has no inside, and its triangles may face either way, so a pillar and a room look the same
 * from within. What tells them apart is whether the character was there first. So before a body
 * near it changes, a character casts rays and records their lengths. Any surface that a ray later
 * hits sooner is new. */
#pragma once

#include "motor/move/context.h"

/* In the up frame: up, eight level, down, and eight diagonally up. An escape costs its distance
 * divided by the length of its direction. Down is short, as it may lead out of the level. */
#define ESCAPE_DIRECTIONS 18
extern const vec3s escape_directions[ESCAPE_DIRECTIONS];

/* Sets `body_appeared` and `ray_distances`, unless they are set already. */
void enclosure_record(const Space *space, Motor *motor);
void enclosure_forget(Motor *motor);

/* Whether each level ray from the middle of the shape at `at` meets a mesh body that is at `pose`.
 */
bool mesh_surrounds(const MoveContext *context, const Body *mesh, const Pose *pose, vec3s at);

/* For a motor with `body_appeared`: the mesh whose new surfaces have shut it in or buried it, or
 * NULL. */
const Body *enclosure_find(const MoveContext *context);

/* Whether the middle of the shape would be on the other side of a mesh at `at`. */
bool mesh_lies_between(const MoveContext *context, const Body *mesh, vec3s at);

/* The same for a place on a recorded ray, and whether it is on the side where that ray ended. */
bool enclosure_is_left(const MoveContext *context, const Body *mesh, int ray, vec3s at);

/* Whether there is anything at all below the shape at `at`, or was nothing before either. */
bool enclosure_keeps_ground(const MoveContext *context, vec3s at);
