#include "host/font.h"

#include <SDL.h>
#include <math.h>
#include <stb_truetype.h>

#define SLOTS 4096
#define WHITE_SIZE 3
#define LETTER_FRACTION 0.84f /* of a line's height; the rest is leading */

struct Font {
    unsigned char *file;
    stbtt_fontinfo info;
    GLuint atlas;
    int shelf_x, shelf_y, shelf_height;
    int count;
    Glyph slots[SLOTS]; /* open addressing; a size of 0 marks a free one */
};

Font *font_open(const char *path) {
    Font *font = calloc(1, sizeof *font);
    if (!font) return NULL;
    font->file = SDL_LoadFile(path, NULL);
    if (!font->file || !stbtt_InitFont(&font->info, font->file, 0)) {
        font_close(font);
        return NULL;
    }
    font->atlas = gl_texture(GL_NEAREST, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, GL_RED,
                 GL_UNSIGNED_BYTE, NULL);
    font_clear_atlas(font);
    return font;
}

void font_close(Font *font) {
    if (!font) return;
    glDeleteTextures(1, &font->atlas);
    SDL_free(font->file);
    free(font);
}

GLuint font_atlas(const Font *font) { return font->atlas; }

static float scale_for(const Font *font, int size) {
    return stbtt_ScaleForPixelHeight(&font->info, size * LETTER_FRACTION);
}

float font_advance(const Font *font, int size) {
    int advance;
    stbtt_GetCodepointHMetrics(&font->info, 'm', &advance, NULL);
    return roundf(advance * scale_for(font, size));
}

/* Finds the glyph a place on a shelf and copies its pixels there. */
static bool shelve(Font *font, Glyph *glyph, const unsigned char *pixels) {
    if (font->shelf_x + glyph->width > FONT_ATLAS_SIZE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (font->shelf_y + glyph->height > FONT_ATLAS_SIZE) return false;
    glyph->atlas_x = font->shelf_x;
    glyph->atlas_y = font->shelf_y;
    font->shelf_x += glyph->width;
    font->shelf_height = SDL_max(font->shelf_height, glyph->height);
    if (!pixels) return true;

    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->atlas_x, glyph->atlas_y, glyph->width, glyph->height,
                    GL_RED, GL_UNSIGNED_BYTE, pixels);
    return true;
}

void font_clear_atlas(Font *font) {
    memset(font->slots, 0, sizeof font->slots);
    font->count = font->shelf_x = font->shelf_y = font->shelf_height = 0;
    unsigned char white[WHITE_SIZE * WHITE_SIZE];
    memset(white, 255, sizeof white);
    shelve(font, &(Glyph){.width = WHITE_SIZE, .height = WHITE_SIZE}, white);
}

static bool rasterise(Font *font, Glyph *glyph) {
    float scale = scale_for(font, glyph->size);
    int ascent;
    stbtt_GetFontVMetrics(&font->info, &ascent, NULL, NULL);
    unsigned char *pixels =
        stbtt_GetCodepointBitmap(&font->info, scale, scale, glyph->codepoint, &glyph->width,
                                 &glyph->height, &glyph->left, &glyph->top);
    glyph->top += lroundf(ascent * scale + glyph->size * (1 - LETTER_FRACTION) / 2);
    bool fits = shelve(font, glyph, pixels);
    stbtt_FreeBitmap(pixels, NULL);
    return fits;
}

const Glyph *font_glyph(Font *font, uint32_t codepoint, int size) {
    uint32_t slot = (codepoint + 131u * size) % SLOTS;
    for (; font->slots[slot].size; slot = (slot + 1) % SLOTS) {
        const Glyph *known = &font->slots[slot];
        if (known->codepoint == codepoint && known->size == size) return known;
    }
    Glyph glyph = {.codepoint = codepoint, .size = size};
    if (font->count == SLOTS / 2 || !rasterise(font, &glyph)) return NULL;
    font->count++;
    font->slots[slot] = glyph;
    return &font->slots[slot];
}
