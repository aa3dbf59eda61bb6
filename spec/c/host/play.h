/* Plays as a host would, on any target. Its own arithmetic is exact, and so is the same in every
 * floating-point mode. */
#pragma once

#include "gait/scene.h"

/* Both give a hash of snapshots and poses along the way, or print the reason and give 0. */

/* With seeded keys and mouse, and a rollback. */
uint64_t play_scene(const char *name, const GaitWorldDef *def, int ticks);

/* Characters with no scripts on rough ground, beside a turning wall. */
uint64_t play_crowd(const GaitWorldDef *def, int characters, int ticks);

/* Whether a script that loops for ever is stopped, and the scene then plays on. */
bool play_runaway(const char *loop);

/* Of this thread: rounding upward, flush-to-zero and traps, as far as the processor has them. */
void disturb_float_mode(void);
void restore_float_mode(void);
uint64_t float_mode(void);
