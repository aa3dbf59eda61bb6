/* Tells whether a mesh has closed round a character.
 *
 * A mesh has no inside, and its triangles may face either way, so a pillar and a room look the same
 * from within. What tells them apart is whether the character was there first. So before a body
 * near it changes, a character notes how far it can see. Any surface that it later finds nearer is
 * new. */
#pragma once

#include "motor/move/context.h"

/* In the up frame: up, eight level, down, and eight diagonally up. Down is short, which makes it
 * dear, as it is the way out of a level as well as of a ceiling. */
#define ESCAPE_DIRECTIONS 18
extern const vec3s escape_directions[ESCAPE_DIRECTIONS];

/* Sets `body_appeared` and `sight`, unless they are set already. */
void enclosure_note_sight(const Space *space, Motor *motor);
void enclosure_forget_sight(Motor *motor);

/* Whether each level ray from the middle of the shape at `at` meets a mesh body that is at `pose`.
 */
bool mesh_surrounds(const MoveContext *context, const Body *mesh, const Pose *pose, vec3s at);

/* For a motor with `body_appeared`: the mesh whose new surfaces have shut it in or buried it, or
 * NULL. */
const Body *enclosure_find(const MoveContext *context);

/* Whether the middle of the shape would be on the other side of a mesh at `at`. */
bool mesh_lies_between(const MoveContext *context, const Body *mesh, vec3s at);

/* The same for a place on a line of sight, and whether it is on the side where that line ends. */
bool enclosure_is_left(const MoveContext *context, const Body *mesh, int line, vec3s at);

/* Whether there is anything at all below the shape at `at`, or was nothing before either. */
bool enclosure_keeps_ground(const MoveContext *context, vec3s at);
