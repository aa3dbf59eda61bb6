/* The simulation that the editor's nodes share. It is open while any of them uses it. */
#pragma once

#include "character/state.h"

/* NULL if it cannot be opened. */
Simulation *preview_acquire(Var node);
void preview_release(Var node);
Simulation *preview_simulation(void);

/* On each frame of the editor. After a file has changed, its users show what is new. */
void preview_poll(void);

/* Has the inspector and the scene dock read a node again. */
void preview_refresh(Var node);
