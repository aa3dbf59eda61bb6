/* Draws a frame's items from one point of view: culled, sorted, and with the shader that each
 * chunk needs. Everything is placed relative to the viewer, so floats never hold a far position. */
#pragma once

#include "host/draw_list.h"

/* Toward the sun. */
#define SUN_DIRECTION ((vec3s){{-0.48f, 0.8f, 0.36f}})

typedef enum PassItems {
    PASS_SOLID,
    PASS_TRANSLUCENT,
    PASS_STATIC_SHADOWS, /* the shadow passes write depth alone */
    PASS_MOVING_SHADOWS,
} PassItems;

typedef struct Viewpoint {
    Point origin;
    mat4s to_clip;     /* from offsets from `origin` */
    mat4s to_stance;   /* from the same, to the stance's frame, in radii */
    mat4s to_shadow;   /* from the same, to the shadow map's 0..1; unused by shadow passes */
    vec3s shadow_fade; /* where in the map the focus is, and 1 / the squared reach of shadows */
    bool soft_shadows; /* which take four times the look-ups */
} Viewpoint;

/* A chunk that is in view. */
typedef struct Draw {
    const Item *item;
    const Chunk *chunk;
    Bounds bounds; /* relative to the viewpoint's origin */
    float order;
} Draw;

typedef ARRAY(Draw) Draws;

typedef struct Pass Pass;

Pass *pass_create(void);
void pass_destroy(Pass *pass);

/* Once for each frame, before any of it is drawn. */
void pass_load_skins(const Pass *pass, const DrawList *draw_list);

/* Returns what it drew, which lasts until the next call; NULL if memory or a shader failed. */
const Draws *pass_draw(Pass *pass, const DrawList *draw_list, PassItems items,
                       const Viewpoint *viewpoint);
