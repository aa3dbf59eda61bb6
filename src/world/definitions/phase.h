/* One step of an ability, as its definition declares it. */
#pragma once

#include "base/field.h"

#define MAX_PHASES 64

typedef struct Phase {
    const char *name;
    const struct Phase *next;          /* NULL: the ability stops after it */
    const Field *duration;             /* the parameter that gives it; NULL for no limit */
    int32_t on_start, update, on_stop; /* 0 for none */
    int wait_for;                      /* an event, or NO_NAME */
    /* Each is nil where it is not given. */
    const Value *settings, *animator;
    const Value *motor; /* { [a motor parameter] = the ability's parameter that gives its value } */
    const Value *play;  /* { clip, options }; or false, to end what an earlier phase plays */
} Phase;

typedef struct Phases {
    Phase *items;
    size_t count;
} Phases;

/* NULL if there is none, or if `name` is NULL. */
const Phase *phases_find(Phases phases, const char *name);

/* Adds "unknown phase 'name' in ABILITY", with a suggestion. */
void phases_describe_unknown(Phases phases, const char *name, const char *ability, Text *text);
