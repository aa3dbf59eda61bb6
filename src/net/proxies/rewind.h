/* Lag compensation: a query against the world as one client was showing it. */
#pragma once

#include "proxies/sender.h"

/* Puts the characters and the moving bodies where that client showed them, calls `query`, and puts
 * them back exactly. What the client has `predicted` stays as it is. `query` may only cast and
 * overlap. It is not called if memory runs out. */
GaitStatus proxy_rewind(const ProxySource *source, const ProxySender *sender,
                        const ObjectKey *predicted, size_t count, void (*query)(void *context),
                        void *context);
