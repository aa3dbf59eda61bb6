/* Characters among dynamic bodies: two phases of a tick, for a space that has such bodies.
 *
 * In between, such a body is a moving body like any other, which carries, pushes, and waits for a
 * character that has no room. So the motor's guarantees do not depend on any engine. Both phases
 * go through the motors in order of id, on one thread. */
#pragma once

#include "motor/dynamic/exchange.h"

void dynamic_before_carry(Exchange *exchange, const Space *space, Motor *const *motors,
                          size_t count, float dt, float gravity);

/* `waits` are those that bodies have made on this tick. False if memory has run out. */
bool dynamic_after_move(Exchange *exchange, MoveContext *context, const WaitRequest *waits,
                        size_t wait_count);

/* Swaps the impulses that were last worked out into `out`. */
void dynamic_take_impulses(Exchange *exchange, BodyImpulses *out);

void dynamic_free(Exchange *exchange);
