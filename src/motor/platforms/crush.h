/* Carrying a character that a moving body has left no room. All but the first of these overwrite
 * the move context's `contacts`. */
#pragma once

#include "motor/move/context.h"

/* Whether the surface of a contact has moved on this tick, other than away. */
bool crush_is_approaching(const MoveContext *context, const Contact *contact);

/* Whether a crushed motor may be carried to `to`, which it may unless that takes it deeper into
 * something. It already faces as it would there, and `turns` says whether that is a change. */
bool crush_allows_carry(MoveContext *context, vec3s to, bool turns);

/* For a motor that is crushed at `at`: asks the bodies that are moving into it to wait, and
 * remembers the meshes that may go on to surround it. */
void crush_note_bodies(MoveContext *context, vec3s at);

/* Whether a push has forced a motor into the body that it is attached to, which does not stop it.
 */
bool crush_is_pushed_into_carrier(MoveContext *context, vec3s from, vec3s to);
