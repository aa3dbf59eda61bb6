/* A few bytes by which a server tells whether a client's prediction is right. A rider's platform is
 * not in quite the same place at both ends, so motion is compared in the platform's frame, and
 * fractional numbers are compared within a tolerance. All else has to be the same. */
#pragma once

#include "net/wire.h"
#include "world/state/world.h"

/* The characters that a client predicts, its own first. */
#define MAX_PREDICTED 4

typedef struct Group {
    int count;
    /* The first so many are its own and what carries that. The rest are only within its reach. */
    int essential;
    CharacterId ids[MAX_PREDICTED];
} Group;

static inline bool group_has(const Group *group, CharacterId id) {
    for (int i = 0; i < group->count; i++)
        if (group->ids[i] == id) return true;
    return false;
}

typedef struct CharacterDigest {
    uint32_t hash;        /* of all that has to be the same */
    double sum;           /* of the other numbers, with weights that change on each tick */
    uint32_t position[3]; /* in small units, modulo their range */
    float velocity[3];
    uint16_t yaw, local_yaw; /* in the world, and on its platform */
} CharacterDigest;

typedef struct Digest {
    int64_t tick;
    int count; /* 0 for none */
    CharacterDigest characters[MAX_PREDICTED];
} Digest;

/* Between ticks. The camera and the look direction are left out, as they are the client's. */
void digest_take(World *world, const Group *group, int64_t tick, Digest *digest);

/* How many of the first characters agree. */
int digests_agree(const Digest *a, const Digest *b);

/* Without the tick. */
void digest_write(const Digest *digest, Writer *writer);
void digest_read(Reader *reader, Digest *digest);
