/* A server's side of one client's proxies: what that client has, and what it is sent next. */
#pragma once

#include "proxies/source.h"

typedef struct ProxySender ProxySender;

enum { MIN_SECTION_BYTES = 16 }; /* the least `budget` */

/* `client_level` is what proxies_level gave that client. NULL when memory runs out. */
ProxySender *proxy_sender_create(ProxySource *source, uint64_t client_level);
void proxy_sender_destroy(ProxySender *sender);

/* Every proxy_interval ticks, after the capture and between world_enter and world_leave. Adds a
 * section of at most `budget` bytes. `viewer` is the client's own character, or 0; `sequence` rises
 * from 1. */
void proxy_sender_write(ProxySender *sender, CharacterId viewer, uint32_t sequence, size_t budget,
                        Writer *writer);

/* For each section that the client has accepted. A client that lies harms only itself. */
void proxy_sender_acknowledge(ProxySender *sender, uint32_t sequence);

/* The client says that it showed this tick when it made the input that is about to be used. */
void proxy_sender_set_view(ProxySender *sender, double tick);

/* That tick, within what the client can truly have been showing. */
double proxy_sender_view(const ProxySender *sender);

/* How many ticks behind that the client shows one of the source's movers, as it gets fewer updates.
 */
double proxy_sender_extra_delay(const ProxySender *sender, uint32_t slot);
