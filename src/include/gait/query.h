/* Rays and sweeps. */
#pragma once

#include "gait/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitCastDef {
    GaitVec3 origin;
    GaitVec3 direction; /* of any length but zero */
    double distance;    /* infinite by default */
    /* With a radius above 0, a capsule from `origin` to `origin + extent` is swept, not a ray. */
    double radius;
    GaitVec3 extent;
    const char *layer; /* NULL for all */
    bool triggers;     /* hit those too */
    bool characters;   /* likewise */
} GaitCastDef;

typedef struct GaitHit {
    bool found; /* when false, every other member is zero */
    GaitVec3 point, normal;
    double distance;
    GaitBodyId body; /* one of these two is zero */
    GaitCharacterId character;
} GaitHit;

GAIT_API GaitCastDef gait_cast_def_default(void);

/* Finds the nearest; a miss is GAIT_OK. Many threads may cast while none changes the world, but
 * only one at a time against `characters`. */
GAIT_API GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out);

#ifdef __cplusplus
}
#endif
