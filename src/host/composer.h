/* Turns a world, and how its scripts want it to look, into a frame. */
#pragma once

#include "host/draw_list.h"
#include "host/geometry_cache.h"
#include "world/interpolation.h"

typedef struct Look {
    uint32_t id;  /* of a body or a character */
    vec3s color;  /* sRGB */
    bool colored; /* otherwise it has the usual colour for its kind */
    Model *model; /* drawn in place of a body's mesh; the composer holds a reference */
    float scale;  /* of the model */
} Look;

typedef ARRAY(Look) Looks;

typedef struct Composer {
    Looks bodies, characters; /* what has no look is not drawn */
    PreviousTick previous;
    DrawList draw_list;
    float share; /* of the moment that it shows */
    GeometryCache geometry;
} Composer;

Composer *composer_create(void);
void composer_destroy(Composer *composer);

void composer_forget_looks(Composer *composer);

/* False when memory runs out. */
bool compose(Composer *composer, const RenderView *view);
