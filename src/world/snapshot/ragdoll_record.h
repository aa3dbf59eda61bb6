/* A character's ragdoll in a snapshot: the number of its parts, and if it has any, their records.
 */
#pragma once

#include "world/snapshot/format.h"

void write_ragdoll(const Character *character, Writer *writer);

/* GAIT_REFUSED if it is limp, and the world cannot simulate it. */
GaitStatus read_ragdoll(World *world, Character *character, const Layouts *layouts, Reader *reader);
