/* Format 1 had the scripts' part apart from the rest, which the library turns into the current
 * values.
 */
#pragma once

#include "world/snapshot/staging.h"

GaitStatus read_format_1(World *world, Reader *reader, Staging *staging);
