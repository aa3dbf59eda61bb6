/* Which datagrams ENet is allowed to see.
 *
 * ENet stores ordered packets and fragments until their predecessors arrive. Its own limit on that
 * counts only their payloads, so empty ones could fill memory. Gait sends only whole, unsequenced
 * packets, which are never stored, and drops any datagram that has another kind. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool filter_accepts(const uint8_t *datagram, size_t size);
