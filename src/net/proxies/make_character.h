#pragma once

#include "proxies/keys.h"

/* How many differently made rigs a server can have a client hold at once. */
enum { MAX_PROXY_RIGS = 64 };

/* Adds a character, or makes the one with its id anew, which keeps its place and its handle. Only
 * the client's own has a camera and an input map. If it `keeps_state`, one that is the same
 * character is left as it is. */
GaitStatus make_character(World *world, CharacterId id, Reader record, bool is_own,
                          bool keeps_state);
