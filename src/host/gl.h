/* The little that every part of the renderer needs on top of OpenGL 3.3. */
#pragma once

#include <epoxy/gl.h>
#include <stdbool.h>
#include <stddef.h>

/* Builds both stages from one source, which tells them apart by VERTEX. `prelude` goes ahead of
 * it. Returns 0, with the driver's reason on stderr, if that fails. */
GLuint gl_program(const char *prelude, const char *source);

/* Describes one member of the vertices in the bound buffer. Bytes are read as fractions of 255. */
void gl_attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset);

/* Creates and binds a 2D texture with no storage yet. */
GLuint gl_texture(GLint filter, GLint wrap);

/* Whether the processor does the drawing, so that every pixel is dear. */
bool gl_is_software(void);
