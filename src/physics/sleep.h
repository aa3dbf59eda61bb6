/* Props that have come to rest are left out of the simulation, until something disturbs them. */
#pragma once

#include "physics/simulation.h"

/* Notes where this tick has taken a member. Unless it has been at rest for long enough, its island
 * stays awake. */
void sleep_note_pose(Simulation *simulation, const Member *member, const Pose *pose);

/* If it is a prop. It then stays awake for at least as long as it takes to fall asleep. */
void sleep_wake(Simulation *simulation, BodyId id);

void sleep_wake_within(Simulation *simulation, Bounds region);

/* That body, and the props that touch it or are joined to it. */
void sleep_wake_round(Simulation *simulation, BodyId id);
