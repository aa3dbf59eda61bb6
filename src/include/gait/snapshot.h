/* Saving and restoring a world or one character, and stepping one alone. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Owned by the caller, who frees it with gait_snapshot_free. */
typedef struct GaitSnapshot {
    void *bytes;
    size_t size;
    uint64_t hash; /* of the bytes */
} GaitSnapshot;

GAIT_API void gait_snapshot_free(GaitSnapshot *snapshot);

GAIT_API GaitStatus gait_world_snapshot(GaitWorld *world, GaitSnapshot *out);
/* GAIT_BAD_DATA: it is damaged. GAIT_STALE: it needs a mesh that the world lacks and cannot load.
 */
GAIT_API GaitStatus gait_world_restore(GaitWorld *world, const void *bytes, size_t size);

/* A hash of all that a snapshot holds. Lua's world:hash() returns the same, in hexadecimal. */
GAIT_API GaitStatus gait_world_hash(GaitWorld *world, uint64_t *out);

GAIT_API GaitStatus gait_character_snapshot(GaitWorld *world, GaitCharacterId character,
                                            GaitSnapshot *out);
/* Restores the character in place. The snapshot may be of another character with the same
 * description, in any world. */
GAIT_API GaitStatus gait_character_restore(GaitWorld *world, GaitCharacterId character,
                                           const void *bytes, size_t size);

/* Runs ticks of this character, and of the characters and moving bodies in `with`. The rest of the
 * world does not change, and gait_world_events gets none of their events. */
GAIT_API GaitStatus gait_character_step(GaitWorld *world, GaitCharacterId character, int ticks,
                                        const GaitValue *with, size_t count);

#ifdef __cplusplus
}
#endif
