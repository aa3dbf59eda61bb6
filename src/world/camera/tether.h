/* A long arm cannot come in before its character has been hidden for too long, unless it has a head
 * start. So near a place where the character would be hidden, it is kept short enough. */
#pragma once

#include "world/camera/placement.h"

void tether_update(Placement *placement);

/* Metres from the head. */
static inline float tether_length(const Tether *tether) {
    return tether->length > 0 ? tether->length : INFINITY;
}
