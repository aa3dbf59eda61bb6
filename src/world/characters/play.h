/* Playing a clip or an animator state by name, and reading what a layer is playing. */
#pragma once

#include "world/state/world.h"

#define PLAY_DEFAULT_FADE 0.15 /* seconds */

/* The keys of a play's options. */
extern const FieldTable play_option_fields;

/* `options` is a table of those, nil or NULL. `seconds` is how long it will take to reach its end,
 * and may be NULL. With no rig, a play that does not loop finishes at once. */
GaitStatus character_play(World *world, Character *character, const char *name,
                          const Value *options, double *seconds);

/* On each layer where that name is being played. NULL stands for any name. */
void character_stop_playing(World *world, Character *character, const char *name);

/* Sends the event for the play that is current on a layer. */
void play_send_finished(World *world, const Character *character, int layer, bool completed);

typedef struct Playing {
    const char *state, *clip; /* either may be NULL; they last as long as the animator */
    float phase;
} Playing;

/* A NULL `layer` is the base. With no rig, `out` is all zero. */
GaitStatus character_playing(World *world, const Character *character, const char *layer,
                             Playing *out);
