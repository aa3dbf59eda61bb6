#pragma once

#include "proxies/keys.h"

enum {
    /* Differently made ones, among them up to 64 that the world keeps though they are unused. */
    MAX_PROXY_RIGS = 128,
    MAX_CHARACTER_RECORD_BYTES = 1 << 16,
};

/* Adds a character, or makes the one with its id anew, which keeps its place and its handle. Only
 * the client's own has a camera and an input map. If it `keeps_state`, one that is the same
 * character is left as it is. */
GaitStatus make_character(World *world, CharacterId id, Reader reader, bool is_own,
                          bool keeps_state);
