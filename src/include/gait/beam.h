/* Ropes, rails and rays that are only drawn. They are in snapshots, and no tick depends on them. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitBeamEnd {
    GaitValue target;  /* a point, a body or a character */
    const char *joint; /* of a character's rig; NULL for the middle of its capsule */
    GaitVec3 offset;   /* along the axes of the body or the character */
} GaitBeamEnd;

typedef struct GaitBeamDef {
    GaitBeamEnd from, to;
    /* If it has points, the beam follows it. It is then in the local space of `from`, if that has a
     * target, and there is no `to` or `sag`. */
    GaitSplineDef spline;
    double width;   /* metres */
    double sag;     /* metres by which its middle hangs */
    GaitVec3 color; /* sRGB, from 0 to 1 */
} GaitBeamDef;

GAIT_API GaitBeamDef gait_beam_def_default(void);

/* Its id is a body's: gait_body_set changes it by the names that Lua uses, and gait_body_remove
 * removes it. `name` and `out` may be NULL. */
GAIT_API GaitStatus gait_world_add_beam(GaitWorld *world, const GaitBeamDef *def, const char *name,
                                        GaitBodyId *out);

/* Lists those, oldest first, as gait_world_bodies does bodies. */
GAIT_API size_t gait_world_beams(const GaitWorld *world, GaitBodyId *beams, size_t capacity);

/* Replaces the beams of an active ability, which last until it stops. With no target, `from` is the
 * character. */
GAIT_API GaitStatus gait_character_set_beams(GaitWorld *world, GaitCharacterId character,
                                             const char *ability, const GaitBeamDef *beams,
                                             size_t count);

/* A line in world space, to be drawn as a tube or a ribbon. */
typedef struct GaitDrawnBeam {
    const GaitVec3 *points; /* two or more */
    size_t count;
    double width;
    GaitVec3 color;
} GaitDrawnBeam;

/* All that is to be drawn at `alpha`, which is as in gait/drawing.h: the world's beams, those of
 * abilities, and the ropes that hold props. The list is valid until the next such call. */
GAIT_API GaitStatus gait_world_interpolate_beams(GaitWorld *world, double alpha,
                                                 const GaitDrawnBeam **beams, size_t *count);

#ifdef __cplusplus
}
#endif
