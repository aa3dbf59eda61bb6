#include "host/pass.h"

#include "shaders.h"

#include <cglm/struct/affine.h>
#include <cglm/struct/frustum.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

/* The flags of a variant of the shader. */
enum { SKINNED = 1, TEXTURED = 2, CUT_OUT = 4, GRID = 8, BOX = 16, DEPTH_ONLY = 32, SOFT = 64 };
#define VARIANTS 128

enum { POSE, SCALE, COLOR, GRID_SHIFT, TO_CLIP, TO_SHADOW, SHADOW_FADE, TO_STANCE, UNIFORMS };

typedef struct Shader {
    GLuint program;
    GLint uniforms[UNIFORMS];
} Shader;

struct Pass {
    Shader shaders[VARIANTS]; /* built when first needed */
    GLuint skin_buffer;
    Draws draws;
};

Pass *pass_create(void) {
    Pass *pass = calloc(1, sizeof *pass);
    if (pass) glGenBuffers(1, &pass->skin_buffer);
    return pass;
}

void pass_destroy(Pass *pass) {
    if (!pass) return;
    for (int i = 0; i < VARIANTS; i++) glDeleteProgram(pass->shaders[i].program);
    glDeleteBuffers(1, &pass->skin_buffer);
    free(pass->draws.items);
    free(pass);
}

static bool build_shader(Shader *shader, int variant) {
    static const char *const names[UNIFORMS] = {"pose",    "scale",     "color",       "grid_shift",
                                                "to_clip", "to_shadow", "shadow_fade", "to_stance"};
    char prelude[2048];
    snprintf(prelude, sizeof prelude,
             "#define SKINNED %d\n#define TEXTURED %d\n#define CUT_OUT %d\n#define GRID %d\n"
             "#define BOX %d\n"
             "#define DEPTH_ONLY %d\n#define SOFT_SHADOWS %d\n#define MAX_BINDINGS %d\n%s",
             variant & SKINNED, variant & TEXTURED, variant & CUT_OUT, variant & GRID,
             variant & BOX, variant & DEPTH_ONLY, variant & SOFT, MODEL_MAX_BINDINGS, light_glsl);
    GLuint program = shader->program = gl_program(prelude, surface_glsl);
    if (!program) return false;
    for (int i = 0; i < UNIFORMS; i++)
        shader->uniforms[i] = glGetUniformLocation(program, names[i]);
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, SUN_DIRECTION.raw);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), 1);
    return true;
}

Bounds bounds_transformed(Bounds bounds, mat4s matrix) {
    Bounds moved = {.center = glms_mat4_mulv3(matrix, bounds.center, 1)};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            moved.half_size.raw[i] += fabsf(matrix.raw[axis][i]) * bounds.half_size.raw[axis];
    return moved;
}

static bool in_view(Bounds bounds, const vec4s planes[6]) {
    for (int i = 0; i < 6; i++) {
        float furthest = planes[i].w;
        for (int axis = 0; axis < 3; axis++)
            furthest += planes[i].raw[axis] * bounds.center.raw[axis] +
                        fabsf(planes[i].raw[axis]) * bounds.half_size.raw[axis];
        if (furthest < 0) return false;
    }
    return true;
}

/* The geometry's origin, in the item's frame. */
static Point scaled_origin(const Item *item) {
    vec3s origin = item->geometry->origin;
    return (Point){(double)origin.x * item->scale.x, (double)origin.y * item->scale.y,
                   (double)origin.z * item->scale.z};
}

/* From the item's scaled vertices to offsets from `origin`. */
static mat4s placement(const Item *item, Point origin) {
    mat4s matrix = glms_quat_mat4(item->pose.rotation);
    Point position = pose_to_world(&item->pose, scaled_origin(item));
    matrix.col[3] = glms_vec4(point_offset(origin, position), 1);
    return matrix;
}

/* A skinned vertex is a blend of where its bindings would each put it, so it is inside the box
 * around all of those. */
static Bounds posed_bounds(Bounds rest, const mat4s *skin, size_t count) {
    vec3s min = glms_vec3_broadcast(FLT_MAX), max = glms_vec3_broadcast(-FLT_MAX);
    for (size_t i = 0; i < count; i++) {
        Bounds moved = bounds_transformed(rest, skin[i]);
        min = glms_vec3_minv(min, glms_vec3_sub(moved.center, moved.half_size));
        max = glms_vec3_maxv(max, glms_vec3_add(moved.center, moved.half_size));
    }
    return bounds_between(min, max);
}

static bool belongs(const Item *item, PassItems items) {
    if (item->opacity < 1) return items == PASS_TRANSLUCENT;
    if (items == PASS_SOLID) return !item->shadow_only;
    return items == (item->moving ? PASS_MOVING_SHADOWS : PASS_STILL_SHADOWS);
}

/* Near things first, so that what they hide is not shaded; translucent ones from the back. */
static bool gather(Pass *pass, const Picture *picture, PassItems items, const Viewpoint *view) {
    vec4s planes[6];
    glms_frustum_planes(view->to_clip, planes);
    pass->draws.count = 0;
    for (size_t i = 0; i < picture->items.count; i++) {
        const Item *item = &picture->items.items[i];
        if (!belongs(item, items)) continue;
        const Geometry *geometry = item->geometry;
        mat4s matrix = glms_scale(placement(item, view->origin), item->scale);
        for (size_t j = 0; j < geometry->chunks.count; j++) {
            const Chunk *chunk = &geometry->chunks.items[j];
            Bounds bounds = chunk->bounds;
            if (geometry->binding_count)
                bounds = posed_bounds(bounds, picture->skins.items + item->first_skin,
                                      geometry->binding_count);
            bounds = bounds_transformed(bounds, matrix);
            if (!in_view(bounds, planes)) continue;
            float reach = glms_vec3_norm(bounds.center) + glms_vec3_norm(bounds.half_size);
            Draw draw = {item, chunk, bounds, items == PASS_TRANSLUCENT ? -reach : reach};
            if (!array_push(&pass->draws, draw)) return false;
        }
    }
    return true;
}

static int compare_draws(const void *a, const void *b) {
    float first = ((const Draw *)a)->order, second = ((const Draw *)b)->order;
    return (first > second) - (first < second);
}

static int variant_of(const Draw *draw, bool depth_only) {
    int variant = draw->item->geometry->binding_count ? SKINNED : 0;
    if (draw->chunk->texture && draw->chunk->material.cut_out) variant |= TEXTURED | CUT_OUT;
    if (depth_only) return variant | DEPTH_ONLY;
    if (draw->chunk->texture) return variant | TEXTURED;
    if (draw->item->pattern == PATTERN_BOX_GRID) return variant | GRID | BOX;
    return draw->item->pattern == PATTERN_NONE ? variant : variant | GRID;
}

/* The grid of a still body lines up with the world's. That of a moving one travels with it. */
static vec3s grid_shift(const Item *item) {
    Point shift = scaled_origin(item);
    if (!item->moving) {
        Point zero = pose_to_local(&item->pose, (Point){0});
        shift = (Point){shift.x - zero.x, shift.y - zero.y, shift.z - zero.z};
    }
    return vec3_of(fmod(shift.x, 2), fmod(shift.y, 2), fmod(shift.z, 2));
}

static void set_viewpoint(const Shader *shader, const Viewpoint *view) {
    glUseProgram(shader->program);
    glUniformMatrix4fv(shader->uniforms[TO_CLIP], 1, false, view->to_clip.raw[0]);
    glUniformMatrix4fv(shader->uniforms[TO_SHADOW], 1, false, view->to_shadow.raw[0]);
    glUniform3fv(shader->uniforms[SHADOW_FADE], 1, view->shadow_fade.raw);
    glUniformMatrix4fv(shader->uniforms[TO_STANCE], 1, false, view->to_stance.raw[0]);
}

static void set_item(const Shader *shader, const Item *item, const Viewpoint *view) {
    glUniformMatrix4fv(shader->uniforms[POSE], 1, false, placement(item, view->origin).raw[0]);
    glUniform3fv(shader->uniforms[SCALE], 1, item->scale.raw);
    glUniform3fv(shader->uniforms[GRID_SHIFT], 1, grid_shift(item).raw);
    glBindVertexArray(item->geometry->vertex_array);
}

static void set_skin(const Pass *pass, const Picture *picture, const Item *item) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->skin_buffer);
    glBufferData(GL_UNIFORM_BUFFER, MODEL_MAX_BINDINGS * sizeof(mat4s), NULL, GL_STREAM_DRAW);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, item->geometry->binding_count * sizeof(mat4s),
                    picture->skins.items + item->first_skin);
}

static void set_material(const Shader *shader, const Draw *draw) {
    const Item *item = draw->item;
    const ModelMaterial *material = &draw->chunk->material;
    vec3s color;
    for (int i = 0; i < 3; i++) color.raw[i] = powf(material->color[i], 1 / 2.2f);
    if (item->paint == PAINT_TINT) color = glms_vec3_mul(color, item->color);
    if (item->paint == PAINT_MAIN && draw->chunk->main) color = item->color;
    glUniform4f(shader->uniforms[COLOR], color.x, color.y, color.z, item->opacity);
    if (draw->chunk->texture) glBindTexture(GL_TEXTURE_2D, draw->chunk->texture);
    if (item->two_sided || material->double_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
}

const Draws *pass_draw(Pass *pass, const Picture *picture, PassItems items,
                       const Viewpoint *viewpoint) {
    if (!gather(pass, picture, items, viewpoint)) return NULL;
    bool depth_only = items == PASS_STILL_SHADOWS || items == PASS_MOVING_SHADOWS;
    if (!depth_only && pass->draws.count)
        qsort(pass->draws.items, pass->draws.count, sizeof(Draw), compare_draws);

    const Shader *last_shader = NULL;
    const Item *last_item = NULL;
    for (size_t i = 0; i < pass->draws.count; i++) {
        const Draw *draw = &pass->draws.items[i];
        int variant = variant_of(draw, depth_only) | (viewpoint->soft_shadows ? SOFT : 0);
        Shader *shader = &pass->shaders[variant];
        if (!shader->program && !build_shader(shader, variant)) return NULL;
        if (shader != last_shader) set_viewpoint(shader, viewpoint);
        if (shader != last_shader || draw->item != last_item)
            set_item(shader, draw->item, viewpoint);
        if (variant & SKINNED && draw->item != last_item) set_skin(pass, picture, draw->item);
        set_material(shader, draw);
        chunk_draw(draw->chunk);
        last_shader = shader;
        last_item = draw->item;
    }
    glDisable(GL_CULL_FACE);
    return &pass->draws;
}
