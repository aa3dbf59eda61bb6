/* The simulation that the editor's nodes share. It is open while any of them uses it. */
#pragma once

#include "character/state.h"

void preview_acquire(Var node);
void preview_release(Var node);

/* NULL while a broken mod or tuning file keeps it from opening. */
Simulation *preview_simulation(void);

/* Appends why it cannot open, or cannot reload. */
void preview_add_error(Var warnings);

/* On each frame of the editor. After a file has changed, its users show what is new. */
void preview_poll(void);

/* Has the inspector and the scene dock read a node again. */
void preview_refresh(Var node);

/* The scripts in a folder such as "views", with commas between. It is empty outside the editor. */
const char *preview_script_names(const char *folder);

/* For a Property that names a script. Unlike a text field, it is not set at each keystroke. */
#define NAMES_A_SCRIPT_IN(folder)                                                                  \
    .hint = HINT_ENUM_SUGGESTION, .hint_text = (folder), .find_hint_text = preview_script_names
