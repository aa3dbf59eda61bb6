/* Turns a world, and how its scripts want it to look, into a frame. */
#pragma once

#include "host/draw_list.h"
#include "host/geometry_cache.h"
#include "world/characters/posing.h"
#include "world/interpolation.h"

typedef struct Appearance {
    uint32_t id;  /* of a body or a character */
    vec3s color;  /* sRGB */
    bool colored; /* otherwise it has the usual colour for its kind */
    Model *model; /* drawn instead of a body's mesh; the composer holds a reference */
    float scale;  /* of the model */
} Appearance;

typedef ARRAY(Appearance) Appearances;

typedef struct Composer {
    Appearances bodies, characters; /* what has no appearance is not drawn */
    PreviousTick previous;
    DrawnBeams beams;       /* of the frame */
    BeamPoints beam_points; /* scratch */
    DrawList draw_list;
    /* The frame's rigs, which are posed together, and where in its skins the matrices of each go.
     */
    ARRAY(PoseTask) poses;
    ARRAY(size_t) first_skins;
    float alpha; /* of the frame, between the last two ticks */
    GeometryCache geometry;
} Composer;

Composer *composer_create(void);
void composer_destroy(Composer *composer);

void composer_clear_appearances(Composer *composer);

/* False when memory runs out. */
bool compose(Composer *composer, const RenderView *view);
