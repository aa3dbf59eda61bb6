/* Rays, sweeps and overlaps, and what a character touches. */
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
    const char *layer; /* only this one, which the world has to know; or NULL */
    bool triggers;     /* hit those too */
    bool characters;   /* likewise */
    bool solids;       /* true */
    /* Only these, or with `except_layers` all but these; or NULL. The list ends with NULL, and may
     * name layers that are not in use yet. */
    const char *const *layers;
    bool except_layers;
    GaitBodyId ignored_body;
    GaitCharacterId ignored_character;
    /* With a size, a box about `origin` is swept instead. It does not turn on the way. */
    GaitVec3 size;
    GaitQuat rotation;
} GaitCastDef;

typedef struct GaitHit {
    bool found; /* when false, every other member is zero */
    GaitVec3 point, normal;
    double distance; /* of an overlap: minus its depth */
    GaitBodyId body; /* one of these two is zero */
    GaitCharacterId character;
    GaitVec3 face_normal; /* the face's own, even where `normal` is an edge's */
} GaitHit;

GAIT_API GaitCastDef gait_cast_def_default(void);

/* Finds the nearest; a miss is GAIT_OK. Many threads may cast and overlap while none changes the
 * world, but only one at a time against `characters`. */
GAIT_API GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out);
/* A hit for each body and character that the sphere or capsule overlaps. It ignores `direction` and
 * `distance`. */
GAIT_API GaitStatus gait_world_overlap(const GaitWorld *world, const GaitCastDef *def,
                                       GaitHit *hits, size_t capacity, size_t *count);

/* The rest meet only what would stop a character. `height` is that of an upright capsule to use, or
 * 0 for its own shape. */

/* Sweeps its shape, from having its feet at `origin`. */
GAIT_API GaitStatus gait_character_cast(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 origin, GaitVec3 direction, double distance,
                                        double height, GaitHit *out);
/* A ray, against bodies alone. */
GAIT_API GaitStatus gait_character_probe(GaitWorld *world, GaitCharacterId character,
                                         GaitVec3 origin, GaitVec3 direction, double distance,
                                         GaitHit *out);
/* Whether there is room for it with its feet there. */
GAIT_API GaitStatus gait_character_fits(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 position, double height, bool *out);

typedef struct GaitGround {
    bool found;      /* when false, every other member is zero */
    double depth;    /* below the feet */
    GaitVec3 normal; /* the face's */
} GaitGround;

/* Under its shape, within `distance`. */
GAIT_API GaitStatus gait_character_ground_below(GaitWorld *world, GaitCharacterId character,
                                                double distance, GaitGround *out);
/* Under a point so many metres to its right and ahead, by a ray from the height of its head. */
GAIT_API GaitStatus gait_character_ground_at(GaitWorld *world, GaitCharacterId character,
                                             double right, double forward, double distance,
                                             GaitGround *out);

/* What it touched at the end of the last tick. */
GAIT_API GaitStatus gait_character_contacts(GaitWorld *world, GaitCharacterId character,
                                            GaitHit *contacts, size_t capacity, size_t *count);
/* The triggers that it is inside, oldest first. */
GAIT_API GaitStatus gait_character_triggers(const GaitWorld *world, GaitCharacterId character,
                                            GaitBodyId *triggers, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif
