#include "host/renderer.h"

#include "host/shadow.h"
#include "shaders.h"

#include <cglm/struct/affine.h>
#include <cglm/struct/cam.h>
#include <stdlib.h>

#define FAR 700.0f /* metres; the fog is whole by then */

#define SAMPLES 4

struct Renderer {
    Pass *pass;
    Shadow *shadow;
    GLuint sky, no_vertices;
    GLuint samples, color, depth; /* a framebuffer with several samples a pixel, and its parts */
    int width, height;            /* of that */
};

mat4s eye_matrix(const Eye *eye, float aspect) {
    mat4s smoothed_fov = glms_perspective(glm_rad(eye->fov), aspect, eye->near, FAR);
    return glms_mat4_mul(smoothed_fov, glms_quat_mat4(glms_quat_conjugate(eye->pose.rotation)));
}

Renderer *renderer_create(void) {
    Renderer *renderer = memory_calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->pass = pass_create();
    renderer->shadow = shadow_create();
    renderer->sky = gl_program(light_glsl, sky_glsl);
    glGenVertexArrays(1, &renderer->no_vertices);
    glGenFramebuffers(1, &renderer->samples);
    glGenRenderbuffers(1, &renderer->depth);
    glGenRenderbuffers(1, &renderer->color);
    if (renderer->pass && renderer->shadow && renderer->sky) return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    pass_destroy(renderer->pass);
    shadow_destroy(renderer->shadow);
    glDeleteProgram(renderer->sky);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    glDeleteFramebuffers(1, &renderer->samples);
    glDeleteRenderbuffers(1, &renderer->depth);
    glDeleteRenderbuffers(1, &renderer->color);
    memory_free(renderer);
}

static void attach(GLuint buffer, GLenum place, GLenum format, int width, int height) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
}

static void bind_samples(Renderer *renderer, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->samples);
    if (width == renderer->width && height == renderer->height) return;
    renderer->width = width;
    renderer->height = height;
    attach(renderer->color, GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    attach(renderer->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
}

static void draw_sky(const Renderer *renderer, const Eye *eye, float aspect) {
    GLuint program = renderer->sky;
    float up = tanf(glm_rad(eye->fov) / 2);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "spread"), up * aspect, up);
    glUniformMatrix4fv(glGetUniformLocation(program, "turn"), 1, false,
                       glms_quat_mat4(eye->pose.rotation).raw[0]);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, SUN_DIRECTION.raw);
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Pushed back a little, so that a face which lies in a floor does not flicker through it. */
static bool draw_translucent(Renderer *renderer, const DrawList *draw_list, const Viewpoint *view) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    bool drawn = pass_draw(renderer->pass, draw_list, PASS_TRANSLUCENT, view);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
    return drawn;
}

/* With no stance, it puts every place well outside one. */
static mat4s blob_shadow_matrix(const DrawList *draw_list) {
    const BlobShadow *blob_shadow = &draw_list->blob_shadow;
    if (blob_shadow->radius == 0) return (mat4s){.col[3] = {{2, 0, 0, 1}}};
    mat4s turn = glms_quat_mat4(glms_quat_conjugate(blob_shadow->pose.rotation));
    return glms_translate(glms_scale_uni(turn, 1 / blob_shadow->radius),
                          point_offset(blob_shadow->pose.position, draw_list->eye.pose.position));
}

bool renderer_draw(Renderer *renderer, const DrawList *draw_list, int width, int height,
                   bool smooth) {
    float aspect = (float)width / height;
    Viewpoint view = {.origin = draw_list->eye.pose.position,
                      .to_clip = eye_matrix(&draw_list->eye, aspect),
                      .to_stance = blob_shadow_matrix(draw_list),
                      .soft_shadows = smooth};
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    pass_load_skins(renderer->pass, draw_list);
    bool drawn = shadow_update(renderer->shadow, renderer->pass, draw_list, &view);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (smooth) bind_samples(renderer, width, height);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawn = drawn && pass_draw(renderer->pass, draw_list, PASS_SOLID, &view);
    glDepthMask(false);
    draw_sky(renderer, &draw_list->eye, aspect);
    drawn = drawn && draw_translucent(renderer, draw_list, &view);
    glDepthMask(true);
    glDisable(GL_DEPTH_TEST);

    if (smooth) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
    return drawn;
}
