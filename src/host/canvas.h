/* Flat drawing over the frame, in pixels from the top left. Colours are 0xRRGGBBAA. */
#pragma once

#include <cglm/struct/vec2.h>
#include <stdint.h>

typedef struct Canvas Canvas;

/* NULL if the font cannot be read or the shader is refused. */
Canvas *canvas_create(const char *font_path);
void canvas_destroy(Canvas *canvas);

void canvas_resize(Canvas *canvas, int width, int height);

void canvas_rectangle(Canvas *canvas, vec2s corner, vec2s size, float radius, uint32_t color);
void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, uint32_t color);

/* One line of UTF-8, `size` pixels high, from 1 to FONT_MAX_SIZE. */
void canvas_text(Canvas *canvas, const char *text, vec2s corner, int size, uint32_t color);
float canvas_letter_width(const Canvas *canvas, int size);

/* Draws what has been queued into the bound framebuffer. */
void canvas_flush(Canvas *canvas);
