#pragma once

#include "proxies/keys.h"

/* Gives a proxy its shared fields, states, items, phases and beams. */
GaitStatus show_status(World *world, Character *character, Reader reader);
