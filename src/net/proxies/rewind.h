/* Lag compensation: a query against the world as one client was showing it. */
#pragma once

#include "proxies/sender.h"

/* Puts the characters and the moving bodies where that client showed them, calls `query`, and puts
 * them back exactly. The viewer, and what it stands on or rides, stay as they are: the client
 * predicts those. `query` may only cast and overlap. It is not called if memory runs out. */
GaitStatus proxy_rewind(const ProxySource *source, const ProxySender *sender, CharacterId viewer,
                        void (*query)(void *context), void *context);
