#include "host/pass.h"

#include "shaders.h"

#include <cglm/struct/affine.h>
#include <cglm/struct/frustum.h>
#include <stdio.h>
#include <stdlib.h>

/* The flags of a variant of the shader. */
enum { SKINNED = 1, TEXTURED = 2, ALPHA = 4, GRID = 8, BOX = 16, DEPTH_ONLY = 32, SOFT = 64 };
#define VARIANTS 128

#define SKIN_BYTES (MODEL_MAX_BINDINGS * sizeof(mat4s))

/* A blended surface is drawn with the solid things where its alpha is above the first, so that a
 * leaf hides what is behind it in any order. It casts a shadow where it is above the second. */
#define SOLID_ALPHA 0.98f
#define SHADOW_ALPHA 0.5f

enum {
    POSE,
    SCALE,
    COLOR,
    COVERAGE,
    GRID_SHIFT,
    TO_CLIP,
    TO_SHADOW,
    SHADOW_FADE,
    TO_STANCE,
    UNIFORMS
};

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
    Pass *pass = memory_calloc(1, sizeof *pass);
    if (pass) glGenBuffers(1, &pass->skin_buffer);
    return pass;
}

void pass_destroy(Pass *pass) {
    if (!pass) return;
    for (int i = 0; i < VARIANTS; i++) glDeleteProgram(pass->shaders[i].program);
    glDeleteBuffers(1, &pass->skin_buffer);
    memory_free(pass->draws.items);
    memory_free(pass);
}

static bool build_shader(Shader *shader, int variant) {
    static const char *const names[UNIFORMS] = {"pose",      "scale",       "color",
                                                "coverage",  "grid_shift",  "to_clip",
                                                "to_shadow", "shadow_fade", "to_stance"};
    char prelude[2048];
    snprintf(prelude, sizeof prelude,
             "#define SKINNED %d\n#define TEXTURED %d\n#define ALPHA %d\n#define GRID %d\n"
             "#define BOX %d\n"
             "#define DEPTH_ONLY %d\n#define SOFT_SHADOWS %d\n#define MAX_BINDINGS %d\n%s",
             variant & SKINNED, variant & TEXTURED, variant & ALPHA, variant & GRID, variant & BOX,
             variant & DEPTH_ONLY, variant & SOFT, MODEL_MAX_BINDINGS, light_glsl);
    GLuint program = shader->program = gl_program(prelude, surface_glsl);
    if (!program) return false;
    for (int i = 0; i < UNIFORMS; i++)
        shader->uniforms[i] = glGetUniformLocation(program, names[i]);
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, SUN_DIRECTION.raw);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), 1);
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
static Bounds posed_bounds(const DrawList *draw_list, const Item *item) {
    const Geometry *geometry = item->geometry;
    if (!geometry->binding_count) return geometry->bounds;
    const mat4s *skin = draw_list->skins.items + item->first_skin;
    Bounds posed = bounds_transformed(geometry->bounds, skin[0]);
    for (size_t i = 1; i < geometry->binding_count; i++)
        posed = bounds_around(posed, bounds_transformed(geometry->bounds, skin[i]));
    return posed;
}

static bool item_belongs(const Item *item, PassItems items) {
    if (item->opacity < 1) return items == PASS_TRANSLUCENT;
    if (items == PASS_SOLID) return !item->shadow_only;
    if (items == PASS_TRANSLUCENT) return !item->shadow_only && item->geometry->has_blended_chunks;
    return items == (item->moving ? PASS_MOVING_SHADOWS : PASS_STATIC_SHADOWS);
}

/* The least alpha that the pass draws. */
static float cutoff_of(const Chunk *chunk, PassItems items) {
    if (chunk->alpha_mode == ALPHA_MASK) return chunk->alpha_cutoff;
    return items == PASS_TRANSLUCENT ? 0 : items == PASS_SOLID ? SOLID_ALPHA : SHADOW_ALPHA;
}

static bool chunk_belongs(const Item *item, const Chunk *chunk, PassItems items) {
    if (items == PASS_TRANSLUCENT) return item->opacity < 1 || chunk->alpha_mode == ALPHA_BLEND;
    return chunk->alpha_mode == ALPHA_OPAQUE || chunk->alpha >= cutoff_of(chunk, items);
}

/* Near things first, so that what they hide is not shaded; translucent ones from the back. */
static float order_of(Bounds bounds, PassItems items) {
    float far_distance = glms_vec3_norm(bounds.center) + glms_vec3_norm(bounds.half_size);
    return items == PASS_TRANSLUCENT ? -far_distance : far_distance;
}

/* The chunks of a skinned item are all given the bounds of the whole, and so are drawn in a row. */
static bool gather(Pass *pass, const DrawList *draw_list, PassItems items, const Viewpoint *view) {
    vec4s planes[6];
    glms_frustum_planes(view->to_clip, planes);
    pass->draws.count = 0;
    for (size_t i = 0; i < draw_list->items.count; i++) {
        const Item *item = &draw_list->items.items[i];
        if (!item_belongs(item, items)) continue;
        const Geometry *geometry = item->geometry;
        mat4s matrix = glms_scale(placement(item, view->origin), item->scale);
        Bounds whole = bounds_transformed(posed_bounds(draw_list, item), matrix);
        if (!bounds_in_view(whole, planes)) continue;
        for (size_t j = 0; j < geometry->chunks.count; j++) {
            const Chunk *chunk = &geometry->chunks.items[j];
            if (!chunk_belongs(item, chunk, items)) continue;
            Bounds bounds =
                geometry->binding_count ? whole : bounds_transformed(chunk->bounds, matrix);
            if (bounds_in_view(bounds, planes) &&
                !array_push(&pass->draws, (Draw){item, chunk, bounds, order_of(bounds, items)}))
                return false;
        }
    }
    return true;
}

static int compare_draws(const void *a, const void *b) {
    const Draw *first = a, *second = b;
    if (first->order != second->order) return first->order > second->order ? 1 : -1;
    if (first->item != second->item) return first->item > second->item ? 1 : -1;
    return (first->chunk > second->chunk) - (first->chunk < second->chunk);
}

static int variant_of(const Draw *draw, bool depth_only) {
    int variant = draw->item->geometry->binding_count ? SKINNED : 0;
    if (draw->chunk->alpha_mode != ALPHA_OPAQUE)
        variant |= draw->chunk->texture ? ALPHA | TEXTURED : ALPHA;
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

/* The shader's block is as long as the largest skin, so the last one has that much room after it.
 */
void pass_load_skins(const Pass *pass, const DrawList *draw_list) {
    if (!draw_list->skins.count) return;
    size_t size = draw_list->skins.count * sizeof(mat4s);
    glBindBuffer(GL_UNIFORM_BUFFER, pass->skin_buffer);
    glBufferData(GL_UNIFORM_BUFFER, size + SKIN_BYTES, NULL, GL_STREAM_DRAW);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, size, draw_list->skins.items);
}

static void set_skin(const Pass *pass, const Item *item) {
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, pass->skin_buffer, item->first_skin * sizeof(mat4s),
                      SKIN_BYTES);
}

static void set_material(const Shader *shader, const Draw *draw, PassItems items) {
    const Item *item = draw->item;
    vec3s color = draw->chunk->color;
    if (item->paint == PAINT_TINT) color = glms_vec3_mul(color, item->color);
    if (item->paint == PAINT_MAIN && draw->chunk->main) color = item->color;
    glUniform4f(shader->uniforms[COLOR], color.x, color.y, color.z, item->opacity);
    glUniform3f(shader->uniforms[COVERAGE], draw->chunk->alpha, cutoff_of(draw->chunk, items),
                draw->chunk->alpha_mode == ALPHA_BLEND);
    if (draw->chunk->texture) glBindTexture(GL_TEXTURE_2D, draw->chunk->texture);
    if (item->two_sided || draw->chunk->double_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
}

const Draws *pass_draw(Pass *pass, const DrawList *draw_list, PassItems items,
                       const Viewpoint *viewpoint) {
    if (!gather(pass, draw_list, items, viewpoint)) return NULL;
    bool depth_only = items == PASS_STATIC_SHADOWS || items == PASS_MOVING_SHADOWS;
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
        if (variant & SKINNED && draw->item != last_item) set_skin(pass, draw->item);
        set_material(shader, draw, items);
        chunk_draw(draw->chunk);
        last_shader = shader;
        last_item = draw->item;
    }
    glDisable(GL_CULL_FACE);
    return &pass->draws;
}
