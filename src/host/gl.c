#include "host/gl.h"

#include <stdio.h>
#include <string.h>

static void attach_stage(GLuint program, GLenum stage, const char *prelude, const char *source) {
    const char *parts[] = {"#version 330 core\n",
                           stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                                     : "#define VARYING in\n",
                           prelude, source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_program(const char *prelude, const char *source) {
    GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, prelude, source);
    attach_stage(program, GL_FRAGMENT_SHADER, prelude, source);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;

    char log[2048];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fputs(log, stderr);
    glDeleteProgram(program);
    return 0;
}

void gl_attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, stride, (void *)offset);
}

GLuint gl_texture(GLint filter, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

bool gl_is_software(void) { return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"); }
