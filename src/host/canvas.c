#include "host/canvas.h"

#include "host/font.h"
#include "shaders.h"

#include <stdlib.h>

#define BATCH 4096

/* Every shape is a rounded box that may be turned and may show a part of the font's atlas. */
typedef struct Box {
    vec2s center, half_size;
    vec2s along; /* unit: its own x axis */
    float radius;
    float textured; /* 0 or 1 */
    vec2s atlas_center;
    uint8_t color[4];
} Box;

struct Canvas {
    Font *font;
    GLuint program, vertex_array, buffer;
    int width, height;
    int count;
    Box boxes[BATCH];
};

static void describe_boxes(void) {
    gl_attribute(0, 4, GL_FLOAT, sizeof(Box), offsetof(Box, center));
    gl_attribute(1, 4, GL_FLOAT, sizeof(Box), offsetof(Box, along));
    gl_attribute(2, 2, GL_FLOAT, sizeof(Box), offsetof(Box, atlas_center));
    gl_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Box), offsetof(Box, color));
    for (GLuint location = 0; location < 4; location++) glVertexAttribDivisor(location, 1);
}

Canvas *canvas_create(const char *font_path) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->font = font_open(font_path);
    canvas->program = gl_program("", canvas_glsl);
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    describe_boxes();
    if (canvas->font && canvas->program) return canvas;
    canvas_destroy(canvas);
    return NULL;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    font_close(canvas->font);
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteBuffers(1, &canvas->buffer);
    free(canvas);
}

void canvas_resize(Canvas *canvas, int width, int height) {
    canvas->width = width;
    canvas->height = height;
}

void canvas_flush(Canvas *canvas) {
    if (!canvas->count) return;
    glViewport(0, 0, canvas->width, canvas->height);
    glUseProgram(canvas->program);
    glUniform2f(glGetUniformLocation(canvas->program, "screen"), canvas->width, canvas->height);
    glBindTexture(GL_TEXTURE_2D, font_atlas(canvas->font));
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, canvas->count * sizeof(Box), canvas->boxes, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, canvas->count);
    glDisable(GL_BLEND);
    canvas->count = 0;
}

static void queue(Canvas *canvas, Box box, uint32_t color) {
    if (canvas->count == BATCH) canvas_flush(canvas);
    for (int i = 0; i < 4; i++) box.color[i] = color >> (24 - 8 * i);
    canvas->boxes[canvas->count++] = box;
}

static Box upright_box(vec2s corner, vec2s size) {
    vec2s half_size = glms_vec2_scale(size, 0.5f);
    return (Box){
        .center = glms_vec2_add(corner, half_size), .half_size = half_size, .along = {{1, 0}}};
}

void canvas_rectangle(Canvas *canvas, vec2s corner, vec2s size, float radius, uint32_t color) {
    Box box = upright_box(corner, size);
    box.radius = fminf(radius, fminf(box.half_size.x, box.half_size.y));
    queue(canvas, box, color);
}

void canvas_line(Canvas *canvas, vec2s from, vec2s to, float width, uint32_t color) {
    vec2s span = glms_vec2_sub(to, from);
    float length = glms_vec2_norm(span);
    if (!isfinite(length)) return;
    Box box = {.center = glms_vec2_lerp(from, to, 0.5f),
               .half_size = {{(length + width) / 2, width / 2}},
               .along = length > 0 ? glms_vec2_divs(span, length) : (vec2s){{1, 0}},
               .radius = width / 2};
    queue(canvas, box, color);
}

float canvas_letter_width(const Canvas *canvas, int size) {
    return font_advance(canvas->font, size);
}

/* Takes one character off the text. A byte that starts no sequence stands for itself. */
static uint32_t next_codepoint(const unsigned char **text) {
    uint32_t lead = *(*text)++;
    int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0;
    uint32_t codepoint = lead & (0x3f >> following);
    int found = 0;
    for (; found < following && (**text & 0xc0) == 0x80; found++)
        codepoint = codepoint << 6 | (*(*text)++ & 0x3f);
    return found ? codepoint : lead;
}

static const Glyph *find_glyph(Canvas *canvas, uint32_t codepoint, int size) {
    const Glyph *glyph = font_glyph(canvas->font, codepoint, size);
    if (glyph) return glyph;
    canvas_flush(canvas);
    font_clear_atlas(canvas->font);
    return font_glyph(canvas->font, codepoint, size);
}

void canvas_text(Canvas *canvas, const char *text, vec2s corner, int size, uint32_t color) {
    float advance = font_advance(canvas->font, size);
    float x = roundf(corner.x), y = roundf(corner.y);
    const unsigned char *rest = (const unsigned char *)text;
    while (*rest && x < canvas->width) {
        uint32_t codepoint = next_codepoint(&rest);
        const Glyph *glyph = codepoint > ' ' ? find_glyph(canvas, codepoint, size) : NULL;
        if (glyph) {
            Box box = upright_box((vec2s){{x + glyph->left, y + glyph->top}},
                                  (vec2s){{glyph->width, glyph->height}});
            box.textured = 1;
            box.atlas_center =
                glms_vec2_add((vec2s){{glyph->atlas_x, glyph->atlas_y}}, box.half_size);
            queue(canvas, box, color);
        }
        x += advance;
    }
}
