/* What a client reads from the server's packets, and writes to it. */
#pragma once

#include "net/client_state.h"

/* It changes nothing in the world until the next step. True for a farewell, whose reason it gives.
 */
bool client_read_packet(World *world, Reader packet, char reason[MAX_REASON]);

/* At the end of each step. */
void client_send_packet(World *world);
