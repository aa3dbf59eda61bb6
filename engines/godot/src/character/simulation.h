/* Opening, stepping and reloading a simulation. */
#pragma once

#include "character/state.h"

/* Gives NULL, or why it has failed. `on_edit` is for the mirror, and is nil for the preview. */
const char *simulation_open(Simulation *simulation, int threads, Var on_edit);
void simulation_close(Simulation *simulation);

/* Gives NULL, or the error of a script that has failed. On a client, any new node is made as
 * replicas_update says. */
const char *simulation_tick(Simulation *simulation, Var world, Var replica_scene);

/* Picks up changed files, and gives whether there were any. `error` becomes a message that has not
 * been given before, or NULL. */
bool simulation_reload(Simulation *simulation, const char **error);

/* Forgets the findings if any script has been saved, even one that is not in use. Gives whether. */
bool simulation_expire_findings(Simulation *simulation);

/* Appends what `gait check` finds in a file or folder of the project. */
void simulation_check(Simulation *simulation, const char *path, Var warnings);
