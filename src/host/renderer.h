/* Draws pictures: shadows, lit surfaces, sky, and what is translucent. */
#pragma once

#include "host/picture.h"

typedef struct Renderer Renderer;

/* NULL if memory or a shader failed. */
Renderer *renderer_create(void);
void renderer_destroy(Renderer *renderer);

/* Covers the window's framebuffer, and leaves it bound. `smooth` anti-aliases edges and softens
 * shadows, which more than doubles a software renderer's work. False as for renderer_create. */
bool renderer_draw(Renderer *renderer, const Picture *picture, int width, int height, bool smooth);
