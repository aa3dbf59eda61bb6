/* What the C API and Lua can ask of the network layer. gait/net.h describes each. They check their
 * arguments, and are called between an enter and its leave. */
#pragma once

#include "gait/net.h"
#include "world/state/world.h"

#define NET_DEFAULTS ((GaitNetDef){.max_clients = 64, .timeout = 10, .bandwidth = 150000})

/* Offsets are into GaitNetDef. */
extern const FieldTable net_def_fields;

GaitStatus net_start(World *world, const GaitNetDef *def, bool is_client);
GaitStatus net_accept(World *world, GaitPeerId *out);
GaitStatus net_drop(World *world, GaitPeerId peer, const char *reason);
/* `character` may be NULL. */
GaitStatus net_possess(World *world, GaitPeerId peer, Character *character);
GaitStatus net_receive(World *world, GaitPeerId peer, const void *bytes, size_t size);
GaitStatus net_next_packet(World *world, GaitPacket *out);
GaitStatus net_send(World *world, GaitPeerId peer, const Value *message);
/* Its value is owned. */
GaitStatus net_next_event(World *world, GaitNetEvent *out);
GaitStatus net_status(World *world, GaitPeerId peer, GaitNetStatus *out);
