/* A character on a dynamic body. The body carries it as any platform does, and in return feels its
 * weight and its inertia.
 *
 * Weight alone would shake a light body, and inertia that is fed back a tick late would be
 * unstable. So the character's mass has a velocity of its own, `load.velocity`, and on each tick it
 * collides with the body without bouncing. That can only take energy away. */
#pragma once

#include "motor/dynamic/exchange.h"

/* Before bodies carry. A body that has jerked by more than its momentum could pass on slips under
 * its rider, and does not carry it on this tick. */
void support_check_footing(const Exchange *exchange, Motor *motor);

/* After the move: landing, riding and jumping off. It brings the motor's `load` up to date. */
void support_add_inertia(Exchange *exchange, const Participant *participant);

/* Last, as whatever holds the body up will take this, and no other impulse should allow for it. */
void support_add_weight(Exchange *exchange, const Participant *participant);
