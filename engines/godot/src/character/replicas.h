/* On a client, the server decides which characters there are. Each is shown by the node of its
 * name, or else by one that is made for it. */
#pragma once

#include "character/state.h"

/* As the simulation becomes a client: its nodes give up their own characters. */
void replicas_begin(Simulation *simulation);

/* After a tick. A new node is an instance of `scene`, unless that is null, and a child of `world`.
 */
void replicas_update(Simulation *simulation, Var world, Var scene);
