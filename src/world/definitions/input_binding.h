/* One way to drive an action, and the value that it has for given controls. */
#pragma once

#include "base/value.h"
#include "world/definitions/controls.h"

/* Each control may be NULL. */
typedef struct InputBinding {
    int action;
    const Control *control;  /* taken with its sign */
    const Control *positive; /* only the part above zero counts */
    const Control *negative; /* a button that is subtracted, or the part of an axis below zero */
    const Control *modifier; /* must be down */
    const Control *unless;   /* must not be */
    double dead_zone, curve, scale;
} InputBinding;

/* Takes a list of bindings or a single one, each a control's name or a table. Returns an owned list
 * of tables. */
GaitStatus input_bindings_check(const char *action, const Value *given, Value *kept, Text *error);

/* Reads one of such a list, all but its `action`. */
GaitStatus input_binding_read(const char *action, const Value *table, InputBinding *binding,
                              Text *error);

typedef double ControlReader(const void *context, const Control *control);

double input_binding_value(const InputBinding *binding, ControlReader *read, const void *context);
