/* What a server keeps of its world's objects for all of its clients: a second of each one's
 * samples, and a log of the records that have changed. */
#pragma once

#include "proxies/bits.h"
#include "proxies/sample.h"
#include "proxies/trail.h"

#define NO_SLOT UINT32_MAX
#define MAX_REWIND 1.0 /* seconds of samples that are kept */

enum { CACHED_UPDATES = 4 };

/* An update that has been encoded on this tick, for any client that has the same baseline. */
typedef struct CachedUpdate {
    Tick tick, baseline;
    uint32_t start, bit_count; /* in the source's `updates` */
} CachedUpdate;

/* One object, or what is left of one that has been removed. */
typedef struct Replica {
    ObjectKey key;
    uint64_t generation;
    uint64_t saved_hash;             /* of a body's snapshot record, when it was last looked at */
    uint64_t hashes[RECORD_KINDS];   /* of its latest records */
    uint64_t versions[RECORD_KINDS]; /* their places in the log; 0 for none */
    uint64_t level_mesh;             /* the hash of the mesh that it had in the level */
    Tick seen_at;                    /* when it was last found in the world */
    bool in_level, removed;

    /* The rest is for one that moves. */
    uint32_t slot; /* in `movers`, or NO_SLOT */
    History history;
    Tick changed_at;   /* when it last did something that a client has to be told of */
    Tick moving_since; /* when it appeared, or was last at rest */
    uint64_t phases;   /* a hash of those that a character's abilities are in */
    double state_times[ANIMATOR_MAX_LAYERS];
} Replica;

typedef struct LogEntry {
    uint64_t version;
    ObjectKey key;
    RecordKind kind;
    Tick tick;
} LogEntry;

typedef struct Mover {
    Replica *replica; /* NULL in a free slot */
    uint32_t serial;  /* differs for each that has had the slot */
    Trail trail;
    CachedUpdate cached[CACHED_UPDATES];
} Mover;

typedef struct ProxySource {
    World *world;
    Tick tick;       /* the world's, unless that has been restored: this never goes back */
    Tick level_tick; /* when it was made */
    uint64_t level;  /* see level_hash */
    size_t history_length;
    Map replicas; /* by key */
    ARRAY(Mover) movers;
    ARRAY(uint32_t) free_slots;
    ARRAY(LogEntry) log; /* in order of version; some have been overtaken by later ones */
    size_t log_limit;    /* the length at which those are next dropped */
    uint64_t version;
    uint64_t level_version;               /* entries up to this one are the level's bodies */
    uint64_t forgotten_version;           /* removals up to this one are no longer in the log */
    uint64_t revision, clean_bodies_hash; /* the world's, at the last capture */
    Writer scratch, updates;
} ProxySource;

/* Between ticks. The bodies that the world has now are its level, which is not sent to a client
 * that has the same. NULL when memory runs out. */
ProxySource *proxy_source_create(World *world);

/* After its senders. It does not use the world. */
void proxy_source_destroy(ProxySource *source);

/* Once after each tick, between world_enter and world_leave. */
GaitStatus proxy_source_capture(ProxySource *source);

static inline Replica *source_find(const ProxySource *source, ObjectKey key) {
    return map_get_pointer(&source->replicas, key);
}
