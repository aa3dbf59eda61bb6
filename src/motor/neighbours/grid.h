/* Builds the grid of characters, and keeps it up to date. */
#pragma once

#include "motor/neighbours/grid_layout.h"

/* Building takes three steps. The second is for each motor with its place in `motors`, on any
 * thread. The first gives false if memory runs out. */
bool grid_begin(Grid *grid, Motor *const *motors, size_t count);
void grid_set_proxy(Grid *grid, Motor *motor, uint32_t slot, GridState state);
void grid_finish(Grid *grid, GridState state);

void grid_free(Grid *grid);

/* These keep a live grid up to date, and otherwise do nothing. A change is a move, a turn or a new
 * shape. */
void grid_note_arrival(Grid *grid, Motor *motor);
void grid_note_change(const Motor *motor);
void grid_note_removal(const Motor *motor);
