/* A character against the dynamic bodies beside and above it.
 *
 * Their engine does not know of characters, so each contact is speculative: its impulse is what
 * will keep the body out on the engine's next step. The character gives up to `push_force` without
 * being moved. Any more is a collision between two masses, which knocks it. */
#pragma once

#include "motor/dynamic/exchange.h"

/* How far from a character's shape such a contact may be, in metres. */
float push_range(const Motor *motor, float dt);

/* After the move. The context has begun with the participant's motor. */
void push_find_contacts(Exchange *exchange, MoveContext *context, Participant *participant);

/* Solves all of the contacts together, and knocks the characters. */
void push_solve(Exchange *exchange);
