/* Builds the grid of characters, and keeps it up to date. */
#pragma once

#include "motor/neighbours/grid_cells.h"

/* Building takes three steps. The second is for each motor with its index, on any thread. */
bool grid_begin(Grid *grid, Motor *const *motors, size_t count);
void grid_enter(Grid *grid, Motor *motor, uint32_t slot, GridState state);
void grid_finish(Grid *grid, GridState state);

void grid_free(Grid *grid);

/* These keep a live grid up to date, and otherwise do nothing. A change is a move, a turn or a new
 * shape. */
void grid_note_arrival(Grid *grid, Motor *motor);
void grid_note_change(const Motor *motor);
void grid_note_removal(const Motor *motor);
