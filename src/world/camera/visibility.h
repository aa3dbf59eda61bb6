/* Whether the eye sees its character, and peeking past a thin thing that covers it. */
#pragma once

#include "world/camera/placement.h"

/* Seconds. A thin thing that covers the character for this long is not just passing. */
#define PASSING_TIME 0.2f

/* Times how long the character has been covered and hidden, and peeks if it stays so. `is_open` is
 * for an eye that is known to see the head. Returns whether the character is hidden. */
bool visibility_watch(Placement *placement, Point eye, bool is_open);

/* From `head` to the nearest place that sees it, of those that are tried around the eye. */
bool visibility_find_opening(const Sight *sight, Point head, vec3s to_eye, vec3s *to_opening);

/* Turns the wanted arm toward an opening, by no more than moves the eye so many metres. */
void visibility_peek(Placement *placement, vec3s to_opening, float metres);
