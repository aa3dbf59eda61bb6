#include "host/shadow.h"

#include <cglm/struct/affine.h>
#include <cglm/struct/cam.h>
#include <stdlib.h>
#include <xxhash.h>

#define TEXELS 3072
#define STRIPS 12
#define HALF_WIDTH 36.0f /* metres */
#define TEXEL (2 * HALF_WIDTH / TEXELS)
#define HALF_DEPTH 150.0f
#define RECENTER_DISTANCE                                                                          \
    7.0f /* how far the focus may be from the middle of the map that is shown */
#define MAX_PATCHES 32

/* In texels. */
typedef struct Patch {
    int left, bottom, right, top;
} Patch;

typedef struct Layer {
    GLuint texture, framebuffer;
} Layer;

typedef struct Map {
    Layer still, all; /* the depths of what stands still, and of that with what moves drawn in */
    Point center;
    int strip_count;            /* of `still` that have been drawn */
    Patch patches[MAX_PATCHES]; /* where `all` differs from `still` */
    int patch_count;
} Map;

/* The next map is drawn a strip a frame, since a whole one would make the frame stutter. */
struct Shadow {
    Map shown, next;
    uint64_t still_hash; /* of what stood still in the last frame */
};

static Layer layer_create(void) {
    Layer layer = {.texture = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE)};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, TEXELS, TEXELS, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &layer.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, layer.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, layer.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return layer;
}

static mat4s sun_rotation(void) {
    return glms_lookat(glms_vec3_zero(), glms_vec3_negate(SUN_DIRECTION), vec3_of(0, 1, 0));
}

/* Sees the rows of texels from `bottom` up to `top`. */
static Viewpoint sun_viewpoint(const Map *map, int bottom, int top) {
    mat4s box = glms_ortho(-HALF_WIDTH, HALF_WIDTH, bottom * TEXEL - HALF_WIDTH,
                           top * TEXEL - HALF_WIDTH, -HALF_DEPTH, HALF_DEPTH);
    return (Viewpoint){.origin = map->center, .to_clip = glms_mat4_mul(box, sun_rotation())};
}

Shadow *shadow_create(void) {
    Shadow *shadow = memory_calloc(1, sizeof *shadow);
    if (!shadow) return NULL;
    shadow->shown = (Map){.still = layer_create(), .all = layer_create()};
    shadow->next = (Map){.still = layer_create(), .all = layer_create()};
    return shadow;
}

void shadow_destroy(Shadow *shadow) {
    if (!shadow) return;
    Layer layers[] = {shadow->shown.still, shadow->shown.all, shadow->next.still, shadow->next.all};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        glDeleteFramebuffers(1, &layers[i].framebuffer);
        glDeleteTextures(1, &layers[i].texture);
    }
    memory_free(shadow);
}

static uint64_t hash_static_items(const DrawList *draw_list) {
    uint64_t hash = 1;
    for (size_t i = 0; i < draw_list->items.count; i++) {
        const Item *item = &draw_list->items.items[i];
        if (item->moving || item->opacity < 1) continue;
        hash = XXH3_64bits_withSeed(&item->pose.position, sizeof(Point), hash);
        hash = XXH3_64bits_withSeed(&item->pose.rotation, sizeof(versors), hash);
        hash = XXH3_64bits_withSeed(&item->scale, sizeof(vec3s), hash + item->geometry->hash);
    }
    return hash;
}

/* Whole texels from the last centre, so that the edges of shadows stay as they were. */
static Point center_near(Point last, Point focus) {
    mat4s rotation = sun_rotation();
    vec3s move = glms_mat4_mulv3(rotation, point_offset(last, focus), 0);
    if (glms_vec3_norm(move) > HALF_WIDTH) return focus;
    for (int i = 0; i < 2; i++) move.raw[i] = TEXEL * roundf(move.raw[i] / TEXEL);
    return point_add(last, glms_mat4_mulv3(glms_mat4_transpose(rotation), move, 0));
}

static int texel_at(float clip, int margin) {
    return glm_clamp((clip + 1) / 2 * TEXELS + margin, 0, TEXELS);
}

static Patch patch_union(Patch a, Patch b) {
    return (Patch){glm_min(a.left, b.left), glm_min(a.bottom, b.bottom), glm_max(a.right, b.right),
                   glm_max(a.top, b.top)};
}

static void note_patches(Map *map, const Draws *draws, mat4s to_clip) {
    map->patch_count = 0;
    for (size_t i = 0; i < draws->count; i++) {
        Bounds clip = bounds_transformed(draws->items[i].bounds, to_clip);
        vec3s min = bounds_min(clip), max = bounds_max(clip);
        Patch patch = {texel_at(min.x, -1), texel_at(min.y, -1), texel_at(max.x, 2),
                       texel_at(max.y, 2)};
        bool same_item = i > 0 && draws->items[i].item == draws->items[i - 1].item;
        if (same_item || map->patch_count == MAX_PATCHES)
            patch = patch_union(patch, map->patches[--map->patch_count]);
        map->patches[map->patch_count++] = patch;
    }
}

/* Copies a patch of `still` over `all`, which it leaves bound. */
static void restore(const Map *map, Patch p) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, map->still.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map->all.framebuffer);
    glBlitFramebuffer(p.left, p.bottom, p.right, p.top, p.left, p.bottom, p.right, p.top,
                      GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

static bool draw_strips(Map *map, int count, Pass *pass, const DrawList *draw_list) {
    int bottom = map->strip_count * (TEXELS / STRIPS), rows = count * (TEXELS / STRIPS);
    Viewpoint sun = sun_viewpoint(map, bottom, bottom + rows);
    glBindFramebuffer(GL_FRAMEBUFFER, map->still.framebuffer);
    glViewport(0, bottom, TEXELS, rows);
    glScissor(0, bottom, TEXELS, rows);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    bool drawn = pass_draw(pass, draw_list, PASS_STATIC_SHADOWS, &sun);
    restore(map, (Patch){0, bottom, TEXELS, bottom + rows});
    map->strip_count += count;
    return drawn;
}

static float distance_from(const Map *map, Point focus) {
    return glms_vec3_norm(point_offset(map->center, focus));
}

static bool draw_static(Shadow *shadow, Pass *pass, const DrawList *draw_list) {
    Map *next = &shadow->next;
    Point focus = draw_list->eye.focus;
    uint64_t still_hash = hash_static_items(draw_list);
    bool urgent = still_hash != shadow->still_hash ||
                  distance_from(&shadow->shown, focus) > RECENTER_DISTANCE;
    shadow->still_hash = still_hash;
    if (urgent) next->strip_count = 0;
    if (!next->strip_count) {
        if (!urgent && distance_from(&shadow->shown, focus) < RECENTER_DISTANCE / 2) return true;
        next->center = center_near(shadow->shown.center, focus);
    }
    if (!draw_strips(next, urgent ? STRIPS : 1, pass, draw_list)) return false;
    if (next->strip_count == STRIPS) {
        Map spare = {.still = shadow->shown.still, .all = shadow->shown.all};
        shadow->shown = *next;
        *next = spare;
    }
    return true;
}

static bool draw_moving(Map *map, Pass *pass, const DrawList *draw_list) {
    Viewpoint sun = sun_viewpoint(map, 0, TEXELS);
    for (int i = 0; i < map->patch_count; i++) restore(map, map->patches[i]);
    glBindFramebuffer(GL_FRAMEBUFFER, map->all.framebuffer);
    glViewport(0, 0, TEXELS, TEXELS);
    const Draws *draws = pass_draw(pass, draw_list, PASS_MOVING_SHADOWS, &sun);
    if (draws) note_patches(map, draws, sun.to_clip);
    return draws;
}

static void describe(const Map *map, Point focus, Viewpoint *eye) {
    const vec3s half = glms_vec3_broadcast(0.5f);
    mat4s to_map = glms_mat4_mul(glms_scale(glms_translate_make(half), half),
                                 sun_viewpoint(map, 0, TEXELS).to_clip);
    eye->to_shadow = glms_translate(to_map, point_offset(map->center, eye->origin));
    eye->shadow_fade = glms_mat4_mulv3(to_map, point_offset(map->center, focus), 1);
    float fade_radius = (HALF_WIDTH - RECENTER_DISTANCE) / (2 * HALF_WIDTH);
    eye->shadow_fade.z = 1 / (fade_radius * fade_radius);
}

bool shadow_update(Shadow *shadow, Pass *pass, const DrawList *draw_list, Viewpoint *eye) {
    if (!draw_static(shadow, pass, draw_list) || !draw_moving(&shadow->shown, pass, draw_list))
        return false;
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, shadow->shown.all.texture);
    glActiveTexture(GL_TEXTURE0);
    describe(&shadow->shown, draw_list->eye.focus, eye);
    return true;
}
