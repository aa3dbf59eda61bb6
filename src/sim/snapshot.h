/* All of a world's changing state as bytes, and back. docs/snapshots.md gives the format. */
#pragma once

#include "sim/archive.h"
#include "sim/world.h"

#define SNAPSHOT_FORMAT 1

/* `extra` is the scripting side's own state, which is carried as it is. Check writer->failed. */
void snapshot_write(World *world, const void *extra, size_t extra_size, Writer *writer);

/* The digest of a snapshot that has just been written. */
uint64_t snapshot_hash(const void *bytes, size_t size);

/* Checks that the bytes are a whole snapshot in a format that this release knows, and finds the
 * scripting side's part. Gives NULL, or what is wrong. */
const char *snapshot_open(const void *bytes, size_t size, Reader *extra, Reader *state);

/* Replaces every body and character, so pointers to them go stale. The characters come back with
 * no scripts, and with their abilities' states but not their settings. Sends no events. */
GaitStatus snapshot_restore(World *world, Reader state);
