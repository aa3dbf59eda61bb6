/* The names that a world knows, and those that every world starts with. */
#pragma once

#include "base/field.h"

#define MAX_ACTIONS 64
#define MAX_PARAMETERS 40 /* of an animator */
#define MAX_NAMES 4096    /* of abilities, of events and of feet */
/* The last bit of a mask has no name: it stands for every layer that has not been named yet. */
#define MAX_LAYERS 31

/* Those of the standard actions that the core reads. */
enum {
    ACTION_HORIZONTAL,
    ACTION_FORWARD,
    ACTION_TURN,
    ACTION_LOOK_X,
    ACTION_LOOK_Y,
    ACTION_LOCK_ON = 16
};

enum {
    EVENT_GROUNDED,           /* is */
    EVENT_ABILITY_ACTIVE,     /* the ability's name, is */
    EVENT_ABILITY_PHASE,      /* the ability's name, the phase's */
    EVENT_TRIGGER_ENTER,      /* the body */
    EVENT_TRIGGER_EXIT,       /* the body */
    EVENT_CRUSHED,            /* is */
    EVENT_DEAD,               /* is */
    EVENT_EQUIPPED,           /* the item's name, its slot */
    EVENT_ANIMATION_FINISHED, /* the name that was played, whether it reached its end */
    /* These are about a prop. */
    EVENT_CONTACT,     /* the other body, the speed at which they met, the point, the normal */
    EVENT_CONTACT_END, /* the other body */
    EVENT_PROP_ENTER,  /* the trigger */
    EVENT_PROP_EXIT,   /* the trigger */
    FIRST_OWN_EVENT
};

/* The numbers that a character publishes for its animator, with or without a rig. */
enum {
    PARAMETER_HORIZONTAL,
    PARAMETER_FORWARD,
    PARAMETER_YAW_RATE,
    PARAMETER_SPEED,
    PARAMETER_MOVING,
    PARAMETER_GROUNDED,
    PARAMETER_ABILITY_INDEX,
    PARAMETER_ABILITY_INT_DATA,
    PARAMETER_ABILITY_FLOAT_DATA,
    PARAMETER_TRAVEL,
    PARAMETER_TRAVEL_X,
    PARAMETER_TRAVEL_Y,
    PARAMETER_RISE,
    /* Those above follow from the character's state; the rest are set. */
    FIRST_STORED_PARAMETER,
    PARAMETER_HEIGHT = FIRST_STORED_PARAMETER,
    PARAMETER_AIMING,
    PARAMETER_LEG,
    FIRST_OWN_PARAMETER
};

extern const char *const standard_events[FIRST_OWN_EVENT];
extern const char *const standard_parameters[FIRST_OWN_PARAMETER];

typedef struct NameTables {
    union {
        FieldNames fields;
        struct {
            Names layers, actions;
        };
    };
    Names abilities, events, feet, parameters;
    uint64_t boolean_parameters; /* a bit for each that is declared as true or false */
    uint64_t given_booleans;     /* likewise, that has been set to either on some character */
} NameTables;

bool name_tables_init(NameTables *names);
void name_tables_free(NameTables *names);

static inline uint64_t bit_of(int index) { return (uint64_t)1 << index; }

/* The bit for an event in a mask of listeners. Later names share the last bit. */
static inline uint64_t event_bit(int name) { return bit_of(name < 63 ? name : 63); }

/* The index of a name, which is added if it is new and `may_add`. Otherwise it reports an error,
 * and returns GAIT_UNKNOWN_NAME or GAIT_TOO_LARGE. */
GaitStatus name_index(Names *names, const char *noun, const char *text, bool may_add, int *index,
                      Text *error);
