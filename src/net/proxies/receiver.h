/* A client's proxies: the server's objects, shown a little in the past, between samples. It makes,
 * changes and removes every object of the client's world, with the server's ids. */
#pragma once

#include "base/archive.h"
#include "world/state/world.h"

typedef struct Proxies Proxies;

/* Between ticks. NULL when memory runs out. */
Proxies *proxies_create(World *world);

/* It does not use the world. */
void proxies_destroy(Proxies *proxies);

/* A hash of the bodies that the world had then, for proxy_sender_create. */
uint64_t proxies_level(const Proxies *proxies);

/* Takes a section. After any failure nothing has changed, and it must not be acknowledged.
 * GAIT_STALE: it is no newer than one before. GAIT_BAD_DATA: it is malformed.
 * GAIT_TOO_LARGE: the client has no room for it. */
GaitStatus proxies_read(Proxies *proxies, Reader section);

/* Once for each of the client's ticks, between world_enter and world_leave, and before the step of
 * what is predicted. It fails, with the world's `error`, if the server has described an object that
 * this client cannot or may not make. All else has been done even so. */
GaitStatus proxies_advance(Proxies *proxies);

/* After that step: places the proxies that stand on, or ride, what is predicted, and moves on
 * any that have just been handed back. */
void proxies_follow_predicted(Proxies *proxies);

/* While a body or a character is predicted, it is left alone. Afterwards it is eased from where it
 * is onto its path. The client's own character always is. */
void proxies_set_predicted(Proxies *proxies, Value handle, bool is_predicted);

/* The sender's viewer, once that has been made here with its camera and input map, and the rest
 * of the world has come too; or else 0. */
CharacterId proxies_own(const Proxies *proxies);

/* The server's tick that is on show; 0 before the first section. */
double proxies_view_tick(const Proxies *proxies);
