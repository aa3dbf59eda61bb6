/* Draws frames: shadows, lit surfaces, sky, and what is translucent. */
#pragma once

#include "host/draw_list.h"

typedef struct Renderer Renderer;

/* NULL if memory or a shader failed. */
Renderer *renderer_create(void);
void renderer_destroy(Renderer *renderer);

/* Covers the window's framebuffer, and leaves it bound. `smooth` anti-aliases edges and softens
 * shadows, which more than doubles a software renderer's work. False as for renderer_create. */
bool renderer_draw(Renderer *renderer, const DrawList *draw_list, int width, int height,
                   bool smooth);
