/* A character that a moving body has left no room. These all spoil the move context's `contacts`.
 */
#pragma once

#include "motor/move/context.h"

/* Finds the moving bodies that intrude on a crushed motor, and those that engulf it, having reached
 * its axis or closed round it. */
void crush_find_bodies(MoveContext *context);

/* Whether a crushed motor may be carried to `to`, which it may if that takes it deeper into
 * nothing. It already faces as it would there, and `turns` says whether that is a change. */
bool crush_allows_carry(MoveContext *context, vec3s to, bool turns);

/* For a motor that is crushed at `at`: blames the bodies that are moving into it, and remembers the
 * meshes that may go on to close round it. */
void crush_note_bodies(MoveContext *context, vec3s at);

/* Whether a push has forced a motor into the body that it is attached to, and so passes through. */
bool crush_forces_into_carrier(MoveContext *context, vec3s from, vec3s to);

/* Moves a crushed motor toward any free place that is near, at PARTING_SPEED. */
void crush_ease_out(MoveContext *context, double dt);

/* Whether the surface of a contact has moved on this tick, other than away. It spoils nothing. */
bool crush_closes_in(const MoveContext *context, const Contact *contact);
