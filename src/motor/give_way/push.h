/* Walkers with `push_characters` push those in their way. See docs/crowds.md. */
#pragma once

#include "motor/give_way/contact_graph.h"

/* Passes one walker's force along to all that it is pushing. */
void push_propagate(ContactGraph *graph, ContactNode *pusher);

/* Once all the forces are known: sets a character's velocity for this tick, if they bear on it. */
void push_apply(const ContactGraph *graph, const ContactNode *node);
