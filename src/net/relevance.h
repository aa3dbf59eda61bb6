/* On a server: what a client is to predict besides its own character. It takes each over before it
 * can touch it, as it could not predict a touch of something that it sees in the past. */
#pragma once

#include "net/digest.h"
#include "net/trajectory.h"

/* Whether another player has that character, or rides it. */
typedef bool IsTaken(const World *world, const Character *player, const Character *other);

/* Its mounts, and the nearest idle characters. `before` is the last answer. */
Group relevant_characters(World *world, const Character *player, const Group *before,
                          IsTaken *is_taken);

/* After each tick. With `chooses`, it takes the nearest moving bodies anew. */
void relevant_bodies_update(World *world, const Character *player, bool chooses,
                            Trajectories *list);
