/* Opening, stepping and reloading a simulation. `node` is what its messages are about. */
#pragma once

#include "character/state.h"

/* False after reporting a failure. `on_edit` is for the mirror, and is nil for the preview. */
bool simulation_open(Simulation *simulation, Var node, int threads, Var on_edit);
void simulation_close(Simulation *simulation);

/* Gives NULL, or the error of a script that has failed. */
const char *simulation_tick(Simulation *simulation);

/* Picks up changed files, and gives whether there were any. `error` becomes a message that has not
 * been given before, or NULL. */
bool simulation_reload(Simulation *simulation, const char **error);

/* Appends what `gait check` finds in a file or folder of the project. */
void simulation_check(Simulation *simulation, const char *path, Var warnings);
