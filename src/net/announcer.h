/* On a client: passes the events of predicted ticks on to observers and the host, once each,
 * however often those ticks are replayed. */
#pragma once

#include "net/digest.h"

#define REMEMBERED_EVENTS 256

typedef struct Announced {
    uint64_t key; /* a hash of the character, the name and the arguments */
    int64_t tick;
    bool is_undone; /* a correction has gone back past it, so it may be about to happen again */
} Announced;

/* What observers have been told of one character, by events that say what it is from then on. */
typedef struct Told {
    CharacterId id;
    bool grounded, dead;
    int active_count;
    int active[MAX_ABILITIES]; /* the indices of their names */
} Told;

/* All zero is a new one. */
typedef struct Announcer {
    Announced recent[REMEMBERED_EVENTS];
    size_t count;   /* there have been */
    int told_count; /* 0 but during a replay */
    Told told[MAX_PREDICTED];
} Announcer;

/* After each tick, outside its isolated step. It empties the replication's `events`. */
void announcer_flush(Announcer *announcer, World *world, int64_t tick);

/* Before the characters are taken back to `tick`. After a loss of input, what came before that tick
 * may happen after it too. */
void announcer_begin_replay(Announcer *announcer, World *world, const Group *group, int64_t tick,
                            bool follows_loss);

/* Tells of the abilities, the ground and the deaths that are now not as observers last heard. */
void announcer_end_replay(Announcer *announcer, World *world);
