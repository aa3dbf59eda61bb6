#include "host/composer.h"

#include "math/rotation.h"

#include <stdlib.h>

#define TRIGGER_OPACITY 0.22f
#define BODY_COLOR ((vec3s){{0.7f, 0.71f, 0.7f}})
#define MODEL_TINT ((vec3s){{0.92f, 0.92f, 0.92f}})
#define TRIGGER_COLOR ((vec3s){{0.2f, 0.55f, 0.95f}})
#define ONE_WAY_COLOR ((vec3s){{0.85f, 0.72f, 0.42f}})
#define CAPSULE_COLOR ((vec3s){{0.95f, 0.5f, 0.2f}})
#define VISOR_COLOR ((vec3s){{0.13f, 0.16f, 0.22f}})

Composer *composer_create(void) {
    Composer *composer = memory_calloc(1, sizeof *composer);
    if (!composer || geometry_cache_init(&composer->geometry)) return composer;
    composer_destroy(composer);
    return NULL;
}

void composer_clear_appearances(Composer *composer) {
    for (size_t i = 0; i < composer->bodies.count; i++)
        if (composer->bodies.items[i].model) model_release(composer->bodies.items[i].model);
    composer->bodies.count = composer->characters.count = 0;
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    composer_clear_appearances(composer);
    geometry_cache_free(&composer->geometry);
    previous_tick_free(&composer->previous);
    memory_free(composer->bodies.items);
    memory_free(composer->characters.items);
    memory_free(composer->beams.items);
    memory_free(composer->beam_points.items);
    memory_free(composer->poses.items);
    memory_free(composer->first_skins.items);
    memory_free(composer->draw_list.items.items);
    memory_free(composer->draw_list.skins.items);
    memory_free(composer);
}

static bool add(Composer *composer, Item item) {
    return item.geometry && array_push(&composer->draw_list.items, item);
}

static vec3s color_of(const Body *body, const Appearance *look) {
    if (look->colored) return look->color;
    if (body->trigger) return TRIGGER_COLOR;
    if (look->model) return MODEL_TINT;
    return body->one_way ? ONE_WAY_COLOR : BODY_COLOR;
}

/* `whole` gives the pose that `center` is relative to, and all else about the part. */
static bool add_part(Composer *composer, Item whole, const Geometry *geometry, vec3s center,
                     vec3s scale) {
    whole.pose.position = pose_to_world(&whole.pose, point_from_vec3(center));
    whole.geometry = geometry;
    whole.scale = scale;
    return add(composer, whole);
}

static bool add_capsule(Composer *composer, Item whole, Capsule capsule) {
    const RoundShapes *round = geometry_cache_round(&composer->geometry, capsule.radius);
    const vec3s up = vec3_of(0, 1, 0), span = glms_vec3_sub(capsule.b, capsule.a);
    vec3s ball = glms_vec3_broadcast(capsule.radius);
    float half = glms_vec3_norm(span) / 2;
    Point center = point_from_vec3(glms_vec3_center(capsule.a, capsule.b));
    versors lean = rotation_between(up, vec3_unit_or(span, up), vec3_of(1, 0, 0));
    whole.pose =
        (Pose){pose_to_world(&whole.pose, center), glms_quat_mul(whole.pose.rotation, lean)};
    return add_part(composer, whole, round->upper_dome, vec3_of(0, half, 0), ball) &&
           add_part(composer, whole, round->lower_dome, vec3_of(0, -half, 0), ball) &&
           (half == 0 || add_part(composer, whole, round->tube, glms_vec3_zero(),
                                  vec3_of(capsule.radius, half, capsule.radius)));
}

typedef struct Terrain {
    Composer *composer;
    const Mesh *heightfield;
    Item item;
} Terrain;

static bool add_tile(Tile tile, void *context) {
    Terrain *terrain = context;
    terrain->item.geometry =
        geometry_cache_tile(&terrain->composer->geometry, terrain->heightfield, tile);
    return add(terrain->composer, terrain->item);
}

static bool add_terrain(Composer *composer, Item item, const Mesh *heightfield) {
    Point eye = pose_to_local(&item.pose, composer->draw_list.eye.pose.position);
    return terrain_visit_tiles(heightfield, vec3_from_point(eye), add_tile,
                               &(Terrain){composer, heightfield, item});
}

/* A spline keeps its shape, and is one mesh. A rope changes on every frame, and is capsules. */
static bool add_beam(Composer *composer, const DrawnBeam *beam) {
    Item item = {.pose = beam->frame,
                 .scale = glms_vec3_one(),
                 .color = beam->color,
                 .opacity = 1,
                 .moving = true};
    if (beam->spline.count) {
        item.pose.position = pose_to_world(&beam->frame, beam->spline.points[0]);
        item.geometry = geometry_cache_beam(&composer->geometry, beam);
        return add(composer, item);
    }
    BeamPoints *points = &composer->beam_points;
    points->count = 0;
    bool added = beam_trace(beam, (Pose){.rotation = ROTATION_NONE}, points);
    for (size_t i = 1; added && i < points->count; i++)
        added = add_capsule(composer, item,
                            (Capsule){.a = vec3_from_point(points->items[i - 1]),
                                      .b = vec3_from_point(points->items[i]),
                                      .radius = beam->width / 2});
    return added;
}

static bool add_body(Composer *composer, const RenderView *view, const Body *body,
                     const Appearance *look) {
    Item item = {.pose = interpolate_body(&composer->previous, view, body),
                 .scale = glms_vec3_one(),
                 .color = color_of(body, look),
                 .opacity = body->trigger ? TRIGGER_OPACITY : 1,
                 .pattern = PATTERN_GRID,
                 .moving = body->moving,
                 .two_sided = body->trigger || look->model || !shape_is_convex(body->shape)};
    GeometryCache *cache = &composer->geometry;
    if (look->model) {
        item.geometry = geometry_cache_model(cache, look->model);
        item.scale = glms_vec3_broadcast(look->scale);
        return add(composer, item);
    }
    const RoundShapes *round = geometry_cache_round(cache, body->radius);
    vec3s cap = vec3_of(0, body->height / 2 - body->radius, 0);
    switch (body->shape) {
    case BODY_BOX:
        item.geometry = cache->box;
        item.scale = body->half_size;
        item.pattern = PATTERN_BOX_GRID;
        break;
    case BODY_SPHERE:
        item.geometry = round->sphere;
        item.scale = glms_vec3_broadcast(body->radius);
        break;
    case BODY_CYLINDER:
        item.geometry = round->cylinder;
        item.scale = vec3_of(body->radius, body->height / 2, body->radius);
        break;
    case BODY_MESH:
    case BODY_HULL: item.geometry = geometry_cache_mesh(cache, body->mesh); break;
    case BODY_CAPSULE:
        return add_capsule(composer, item,
                           (Capsule){.a = glms_vec3_negate(cap), .b = cap, .radius = body->radius});
    case BODY_HEIGHTFIELD: return add_terrain(composer, item, body->mesh);
    }
    return add(composer, item);
}

/* A visor on the end that is highest and furthest forward, and a pack that shows from behind. */
static bool add_facing(Composer *composer, Item whole, const MotorShape *shape) {
    vec3s head = shape->capsules[0].a;
    float r = shape->capsules[0].radius;
    for (int i = 0; i < 2 * shape->count; i++) {
        const Capsule *capsule = &shape->capsules[i / 2];
        vec3s end = i % 2 ? capsule->b : capsule->a;
        if (end.y - end.z <= head.y - head.z) continue;
        head = end;
        r = capsule->radius;
    }
    Item pack = whole;
    pack.color = glms_vec3_lerp(whole.color, glms_vec3_one(), 0.7f);
    whole.color = VISOR_COLOR;
    const Geometry *ball = composer->geometry.round[0].sphere;
    return add_part(composer, whole, ball, glms_vec3_add(head, vec3_of(0, 0.1f * r, -0.55f * r)),
                    vec3_of(0.86f * r, 0.4f * r, 0.72f * r)) &&
           add_part(composer, pack, ball, glms_vec3_add(head, vec3_of(0, -0.9f * r, 0.8f * r)),
                    vec3_of(0.6f * r, 0.8f * r, 0.45f * r));
}

/* A viewer's own body is also in the way of an eye that has no arm, as in a first-person view. */
static bool holds_eye(const Eye *eye, const Character *character, const Pose *pose, bool viewer) {
    if (viewer && glms_vec3_norm(point_offset(eye->focus, eye->pose.position)) < 2 * eye->near)
        return true;
    Point local = pose_to_local(pose, eye->pose.position);
    return hypot(local.x, local.z) < character_radius(character) + 2 * eye->near && local.y > 0 &&
           local.y < character_height(character) + eye->near;
}

static bool add_rig(Composer *composer, Character *character, Item item) {
    Model *model = (Model *)character_model(character);
    DrawList *draw_list = &composer->draw_list;
    item.geometry = geometry_cache_model(&composer->geometry, model);
    item.first_skin =
        (draw_list->skins.count + SKIN_ALIGNMENT - 1) / SKIN_ALIGNMENT * SKIN_ALIGNMENT;
    if (!array_reserve(&draw_list->skins, item.first_skin + model->bindings.count)) return false;
    draw_list->skins.count = item.first_skin + model->bindings.count;

    PoseTask task = {.character = character, .placement = item.pose};
    return array_push(&composer->poses, task) &&
           array_push(&composer->first_skins, item.first_skin) && add(composer, item);
}

static void skin_rig(void *context, size_t task, JointMatrices joints) {
    const Composer *composer = context;
    model_skin_matrices(character_model(composer->poses.items[task].character), joints.first,
                        composer->draw_list.skins.items + composer->first_skins.items[task]);
}

static bool pose_rigs(Composer *composer, const RenderView *view) {
    PoseBatch batch = {composer->poses.items, composer->poses.count,
                       (1 - view->alpha) * view->world->dt, skin_rig, composer};
    return pose_tasks_check(view->world, batch.tasks, batch.count) == GAIT_OK &&
           characters_pose(view->world, &batch) == GAIT_OK;
}

static bool add_character(Composer *composer, const RenderView *view, Character *character,
                          const Appearance *look) {
    Item whole = {.pose = interpolate_character(&composer->previous, view, character),
                  .scale = glms_vec3_one(),
                  .color = look->colored ? look->color : CAPSULE_COLOR,
                  .opacity = 1,
                  .moving = true};
    whole.shadow_only =
        holds_eye(&composer->draw_list.eye, character, &whole.pose, character == view->viewer);
    if (character == view->viewer)
        composer->draw_list.blob_shadow = (BlobShadow){whole.pose, 2 * character_radius(character)};
    if (character_model(character) && character_model(character)->indices.count) {
        whole.paint = look->colored ? PAINT_MAIN : PAINT_NONE;
        return add_rig(composer, character, whole);
    }
    const MotorShape *shape = &character->motor.shape;
    for (int i = 0; i < shape->count; i++)
        if (!add_capsule(composer, whole, shape->capsules[i])) return false;
    return add_facing(composer, whole, shape);
}

/* Looks down on the characters, or else on the bodies. */
static Eye overview(World *world) {
    size_t characters = world_character_count(world);
    size_t count = characters ? characters : space_body_count(world->space);
    Point first = {0};
    vec3s min = glms_vec3_zero(), max = min;
    for (size_t i = 0; i < count; i++) {
        Point place = characters ? world_character_at(world, i)->motor.position
                                 : space_body_at(world->space, i)->pose.position;
        if (i == 0) first = place;
        min = glms_vec3_minv(min, point_offset(first, place));
        max = glms_vec3_maxv(max, point_offset(first, place));
    }
    Eye eye = {.focus = point_add(first, glms_vec3_center(min, max)), .fov = 60, .near = 0.1f};
    float distance = fminf(10 + glms_vec3_distance(min, max), 200);
    eye.pose.rotation = yaw_rotation(ROTATION_NONE, -30, -25);
    eye.pose.position = point_add(eye.focus, rotate(eye.pose.rotation, vec3_of(0, 0, distance)));
    return eye;
}

bool compose(Composer *composer, const RenderView *view) {
    DrawList *draw_list = &composer->draw_list;
    draw_list->blob_shadow = (BlobShadow){0};
    composer->alpha = view->alpha;
    draw_list->items.count = draw_list->skins.count = 0;
    composer->poses.count = composer->first_skins.count = 0;
    draw_list->eye =
        view->viewer ? interpolate_eye(&composer->previous, view) : overview(view->world);

    for (size_t i = 0; i < composer->bodies.count; i++) {
        const Appearance *look = &composer->bodies.items[i];
        const Body *body = space_find(view->world->space, look->id);
        if (body && !add_body(composer, view, body, look)) return false;
    }
    for (size_t i = 0; i < composer->characters.count; i++) {
        const Appearance *look = &composer->characters.items[i];
        Character *character = world_find_character(view->world, look->id);
        if (character && !add_character(composer, view, character, look)) return false;
    }
    if (!interpolate_beams(&composer->previous, view, &composer->beams)) return false;
    for (size_t i = 0; i < composer->beams.count; i++)
        if (!add_beam(composer, &composer->beams.items[i])) return false;
    geometry_cache_collect(&composer->geometry);
    return pose_rigs(composer, view);
}
