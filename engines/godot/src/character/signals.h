/* Gait's events as Godot's signals. */
#pragma once

#include "character/state.h"

extern const Signal CHARACTER_SIGNALS[];

/* Signals are deferred to the end of the physics frame's processing, so a handler may free any
 * node.
 */
void signal_defer(Var node, const char *signal, const Var *arguments, size_t count);

void signals_send(Character *character, const GaitEvent *event);
