/* Events wait in one queue, which is empty between ticks, and are delivered in the order sent. */
#pragma once

#include "motor/motor.h"
#include "sim/hooks.h"
#include "sim/names.h"

typedef struct GaitWorld World;

#define MAX_EVENT_NAMES 4096
#define MAX_FOOT_NAMES 4096

/* The first event names. */
enum {
    EVENT_GROUNDED,       /* flag */
    EVENT_ABILITY_ACTIVE, /* subject: the ability's name; flag */
    EVENT_TRIGGER_ENTER,  /* subject: the body */
    EVENT_TRIGGER_EXIT,   /* subject: the body */
    EVENT_CRUSHED,        /* flag */
    EVENT_DEAD,           /* flag */
    FIRST_OWN_EVENT
};

extern const char *const standard_events[FIRST_OWN_EVENT];

struct Event {
    CharacterId character;
    int name;
    uint32_t subject;
    bool flag;
    const char *foot; /* of a footfall, and otherwise NULL; it lasts as long as the world */
    int payload; /* non-zero where a script sent it: for the hooks to find its arguments by */
    bool cut;    /* part of an endless chain: to be reported, not acted on */
};

bool event_names_init(Names *names);

/* The bit for an event in a mask of listeners. Later names share the last bit. */
static inline uint64_t event_bit(int name) { return (uint64_t)1 << (name < 63 ? name : 63); }

/* Queues the event, and gives true, if anything listens for it. Fills in `character`. */
bool events_send(World *world, const Character *character, Event event);

/* Delivers the queue, and what is sent meanwhile. */
void events_deliver(World *world);
