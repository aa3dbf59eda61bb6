/* Saving and restoring a world or one character, and stepping one alone. */
#pragma once

#include "gait/types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Owned by the caller, who gives it to gait_snapshot_free. */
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

GAIT_API GaitStatus gait_character_snapshot(GaitWorld *world, GaitCharacterId character,
                                            GaitSnapshot *out);
/* In place. It may be of another character with the same description, in any world. */
GAIT_API GaitStatus gait_character_restore(GaitWorld *world, GaitCharacterId character,
                                           const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif
