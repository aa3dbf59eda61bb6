/* What every snapshot begins and ends with. docs/snapshots.md gives the format. */
#pragma once

#include "world/state/world.h"

#define SNAPSHOT_FORMAT 2

typedef enum SnapshotKind { SNAPSHOT_WORLD, SNAPSHOT_CHARACTER } SnapshotKind;

typedef struct Layouts {
    Layout world, body, motor, character, ability, camera, impulse, play, input;
    Layout prop, prop_contact, prop_touch, joint;
    Layout ragdoll, ragdoll_part;
    Layout layer_clips, active_clip, inertialisation;
    Layout warp, aim, look_at, reach;
    Layout agent;
} Layouts;

/* Starts one in an empty writer. */
void snapshot_begin(World *world, SnapshotKind kind, bool needs_scripts, Writer *writer);

/* Adds the hash. */
GaitStatus snapshot_end(Writer *writer);

typedef struct OpenSnapshot {
    uint32_t format;
    SnapshotKind kind;
    bool needs_scripts; /* only a world with a scripting side can restore it */
    Reader contents;    /* what follows the header */
} OpenSnapshot;

/* Checks that the bytes are a whole snapshot, in a format that this release knows. */
GaitStatus snapshot_open(World *world, const void *bytes, size_t size, OpenSnapshot *out);

/* As this release writes them. NULL when memory runs out. */
const Layouts *own_layouts(World *world);

/* Those of this release if they are the same, and otherwise a block for the caller to free, which
 * is also put in `other`. NULL on failure. */
const Layouts *read_layouts(World *world, Reader *reader, Layouts **other);

/* GAIT_BAD_DATA, with its message. */
GaitStatus snapshot_is_damaged(World *world);
