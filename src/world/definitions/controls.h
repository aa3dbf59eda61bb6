/* The keys, buttons and axes that an input map can bind. */
#pragma once

#include "base/text.h"
#include "gait/types.h"

typedef enum ControlKind {
    CONTROL_BUTTON,
    CONTROL_TRIGGER,
    CONTROL_STICK_X, /* the next control is its y */
    CONTROL_STICK_Y,
    CONTROL_DELTA,    /* gives movement since the last report */
    CONTROL_POSITION, /* tells where something is, and so is never held or let go */
} ControlKind;

typedef struct Control {
    const char *name;
    ControlKind kind;
} Control;

/* It ends with a NULL name. */
extern const Control controls[];

static inline bool control_is_on_pad(const Control *control) { return control->name[0] == 'p'; }

/* The other axis of its stick, or NULL. */
static inline const Control *control_partner(const Control *control) {
    if (control->kind == CONTROL_STICK_X) return control + 1;
    return control->kind == CONTROL_STICK_Y ? control - 1 : NULL;
}

/* In any letter case. NULL, with an error message, if there is none. */
const Control *control_find(const char *name, Text *error);
