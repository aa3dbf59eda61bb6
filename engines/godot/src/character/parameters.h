/* Scripts' parameters as a node's properties, such as "motor/speed" and "abilities/jump/height". */
#pragma once

#include "character/state.h"

/* The parameters of a character's own scripts, or else those of its view. */
typedef struct Parameters {
    Character *character; /* may be NULL, or not spawned */
    Var *assigned;        /* the node's Dictionary of values, by the property's name */
    bool are_of_view;
} Parameters;

/* For DynamicProperties. */
Var parameters_list(Parameters parameters);
bool parameters_read(Parameters parameters, const char *name, Var *value);
bool parameters_write(Parameters parameters, const char *name, Var value);
bool parameters_revert_value(Parameters parameters, const char *name, Var *value);

/* The help of its declaration, or "". */
Var parameters_help(Parameters parameters, const char *name);

/* Gives the scripts all that is assigned. Returns an Array of what they have refused, and why. */
Var parameters_apply(Parameters parameters);

/* Takes back all that is assigned, and assigns what is in `given`. Refusals are about `node`. */
void parameters_replace(Parameters parameters, Var node, Var given);
