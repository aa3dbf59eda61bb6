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
    const char *layer; /* only this layer, which must exist; or NULL */
    bool triggers;     /* whether to hit triggers */
    bool characters;   /* whether to hit characters */
    bool solids;       /* whether to hit solid bodies; true */
    /* Only these, or with `except_layers` all but these; or NULL. The list ends with NULL, and may
     * name layers that are not in use yet. */
    const char *const *layers;
    bool except_layers;
    GaitBodyId ignored_body;
    GaitCharacterId ignored_character;
    /* With a size, a box about `origin` is swept instead. It does not turn on the way. */
    GaitVec3 size;
    GaitQuat rotation;
    /* On a server, characters and moving bodies are met where this one's client saw them. Such a
     * query may not run beside any other. Elsewhere, and with 0, they are met where they are. */
    GaitCharacterId seen_by;
} GaitCastDef;

typedef struct GaitHit {
    bool found; /* when false, every other member is zero */
    GaitVec3 point, normal;
    double distance; /* for an overlap, the negative of the penetration depth */
    GaitBodyId body; /* one of these two is zero */
    GaitCharacterId character;
    GaitVec3 face_normal; /* the normal of the face, even if the hit is on an edge */
} GaitHit;

GAIT_API GaitCastDef gait_cast_def_default(void);

/* Finds the nearest hit; a miss is GAIT_OK. Many threads may cast and overlap while none changes
 * the world, but only one at a time against `characters`. */
GAIT_API GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out);
/* A hit for each body and character that the sphere or capsule overlaps. It ignores `direction` and
 * `distance`. */
GAIT_API GaitStatus gait_world_overlap(const GaitWorld *world, const GaitCastDef *def,
                                       GaitHit *hits, size_t capacity, size_t *count);

/* The following queries hit only what would block the character. `height` is that of an upright
 * capsule to use, or 0 for its own shape. */

/* Sweeps the character's shape, starting with its feet at `origin`. */
GAIT_API GaitStatus gait_character_cast(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 origin, GaitVec3 direction, double distance,
                                        double height, GaitHit *out);
/* Casts a ray, against bodies only. */
GAIT_API GaitStatus gait_character_probe(GaitWorld *world, GaitCharacterId character,
                                         GaitVec3 origin, GaitVec3 direction, double distance,
                                         GaitHit *out);
/* Whether the character would be collision-free with its feet at `position`. */
GAIT_API GaitStatus gait_character_fits(GaitWorld *world, GaitCharacterId character,
                                        GaitVec3 position, double height, bool *out);

typedef struct GaitGround {
    bool found;      /* when false, every other member is zero */
    double depth;    /* below the feet */
    GaitVec3 normal; /* the face's */
} GaitGround;

/* Finds the ground under the character's shape, within `distance`. */
GAIT_API GaitStatus gait_character_ground_below(GaitWorld *world, GaitCharacterId character,
                                                double distance, GaitGround *out);
/* Finds the ground under a point beside the character, with a ray from the height of its head.
 * `right` and `forward` are in metres. */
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
