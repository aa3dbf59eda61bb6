/* One fixed-width typeface, whose glyphs are drawn into a texture when first asked for. */
#pragma once

#include "host/gl.h"

#include <stdint.h>

#define FONT_ATLAS_SIZE 1024
#define FONT_MAX_SIZE 96

/* In pixels. The atlas is white around (1, 1), for drawing solid shapes with the same texture. */
typedef struct Glyph {
    uint32_t codepoint;
    int size;
    int atlas_x, atlas_y, width, height;
    int left, top; /* from the top left of the glyph's cell */
} Glyph;

typedef struct Font Font;

/* NULL if the file cannot be read. */
Font *font_open(const char *path);
void font_close(Font *font);

GLuint font_atlas(const Font *font);

/* A size is the height of a line of text, in pixels. */
float font_advance(const Font *font, int size);

/* NULL when the atlas is full: draw what refers to it, then clear it. */
const Glyph *font_glyph(Font *font, uint32_t codepoint, int size);
void font_clear_atlas(Font *font);
