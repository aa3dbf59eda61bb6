/* The members of a GaitWorld3D that make it a server or a client. Each takes the World. */
#pragma once

#include "nodes/classes.h"

Var network_serve(void *self, const Var *arguments);
Var network_join(void *self, const Var *arguments);
Var network_accept_peer(void *self, const Var *arguments);
Var network_drop_peer(void *self, const Var *arguments);
Var network_possess(void *self, const Var *arguments);
Var network_receive_packet(void *self, const Var *arguments);
Var network_send_message(void *self, const Var *arguments);
Var network_get_status(void *self, const Var *arguments);

/* By which to multiply a frame's time. It is 1, except on a client. */
double network_pace(const World *world);

/* Signals the tick's packets and events. */
void network_after_tick(const World *world);
