/* Takes characters that are attached to others along with their mounts. */
#pragma once

#include "motor/crowd/tick.h"

/* Lists an attached motor for this tick, or detaches it if its mount has gone. False if memory runs
 * out. */
bool riders_note(Crowd *crowd, Motor *motor);

/* Once all are listed: puts each after its mount. */
void riders_sort(Crowd *crowd);

/* A mount is moved at three points in a tick, and its riders follow it after each. */
void riders_follow_teleports(const Tick *tick);
void riders_follow_bodies(const Tick *tick);
void riders_follow_moves(const Tick *tick);
