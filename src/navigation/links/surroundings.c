#include "navigation/links/surroundings.h"

#include "world/objects/bodies.h"

#include <stdlib.h>

typedef struct Gathering {
    const NavMesh *mesh;
    Point center;
    float radius;
    BodyIds *ids;
    bool failed;
} Gathering;

static void gather(const Body *body, void *context) {
    Gathering *gathering = context;
    bool counts = body->trigger ? !body->moving : navmesh_includes(gathering->mesh, body);
    if (counts && body_bounds_distance(body, &body->pose, gathering->center) <= gathering->radius)
        gathering->failed |= !array_push(gathering->ids, body->id);
}

static int by_id(const void *a, const void *b) {
    return *(const BodyId *)a < *(const BodyId *)b ? -1 : 1;
}

bool surroundings_gather(const LinkContext *context, Point center, float radius, BodyIds *ids) {
    const Space *space = context->world->space;
    Gathering gathering = {context->mesh, center, radius, ids, false};
    ids->count = 0;
    space_visit_fixed_bodies(space, center, radius, gather, &gathering);
    space_visit_moving_bodies(space, center, radius, gather, &gathering);
    space_visit_triggers(space, center, radius, gather, &gathering);
    if (ids->count) qsort(ids->items, ids->count, sizeof(BodyId), by_id);
    return world_defer_failure(context->world, gathering.failed ? GAIT_NO_MEMORY : GAIT_OK);
}

static Body at_rest(const Body *original, bool keeps_moving) {
    Body body = body_default();
    body.shape = original->shape, body.mesh = original->mesh;
    body.half_size = original->half_size;
    body.radius = original->radius, body.height = original->height;
    body.pose = body.settled = original->pose;
    body.layer = original->layer, body.trigger = original->trigger;
    body.one_way = original->one_way, body.moving = keeps_moving;
    body.friction = original->friction, body.conveyor = original->conveyor;
    return body;
}

/* NULL when memory runs out. */
static Space *space_near(const LinkContext *context, Point center, float radius) {
    BodyIds ids = {0};
    Space *space = space_create();
    bool fine = space && surroundings_gather(context, center, radius, &ids);
    for (size_t i = 0; fine && i < ids.count; i++) {
        Body body = at_rest(space_find(context->world->space, ids.items[i]), false);
        body.id = ids.items[i];
        fine = space_add(space, &body) == GAIT_OK;
    }
    memory_free(ids.items);
    if (fine) return space;
    if (space) space_destroy(space);
    world_defer_failure(context->world, GAIT_NO_MEMORY);
    return NULL;
}

static bool cast(const Space *space, Point from, Point to, float radius, Filter filter, Hit *hit) {
    vec3s way = point_offset(from, to), direction = vec3_unit_or(way, vec3_of(0, 1, 0));
    float length = glms_vec3_norm(way);
    if (radius == 0) return space_cast_ray(space, from, direction, length, filter, hit);
    return space_cast_capsule(space, from, (Capsule){.radius = radius}, direction, length, filter,
                              hit);
}

bool surroundings_block(const LinkContext *context, Point from, Point to, float radius) {
    static const vec3s DOWN = {{0, -1, 0}};
    const Space *space = context->world->space;
    Filter filter = {
        .layers = navmesh_profile(context->mesh)->solid_layers, .solids = true, .gravity = &DOWN};
    Hit hit;
    if (!cast(space, from, to, radius, filter, &hit)) return false;
    if (navmesh_includes(context->mesh, space_find(space, hit.body))) return true;
    /* Something that is passing has hidden whatever lies behind it. */
    float reach = glms_vec3_norm(point_offset(from, to)) / 2 + 2 * radius;
    Space *fixed = space_near(context, point_lerp(from, to, 0.5), reach);
    bool is_blocked = !fixed || cast(fixed, from, to, radius, filter, &hit);
    if (fixed) space_destroy(fixed);
    return is_blocked;
}

bool surroundings_write(World *world, const Body *original, Writer *writer) {
    BodyInfo *info = world_find_body(world, original->id);
    Body body = at_rest(original, false);
    world_defer_failure(world, body_fetch_surface(world, info, true));
    write_record(writer, body_fields, &world->names.layers, &body);
    write_u64(writer, body.mesh ? mesh_hash(body.mesh) : 0);
    write_value(writer, &info->attributes);
    return !value_is_nil(value_get(&info->attributes, "surface"));
}

/* Each world numbers its layers in its own order. */
static GaitStatus move_layer(const World *from, World *to, uint32_t *layer) {
    if (!*layer) return GAIT_OK;
    int index =
        names_add(&to->names.layers, names_text(&from->names.layers, __builtin_ctz(*layer)));
    *layer = index == NO_NAME ? 0 : 1u << index;
    return index == NO_NAME ? GAIT_NO_MEMORY : GAIT_OK;
}

GaitStatus surroundings_copy(World *from, BodyId id, bool keeps_moving, World *to, BodyId *out) {
    Body body = at_rest(space_find(from->space, id), keeps_moving);
    Value attributes = NIL;
    body.id = *out = ++to->state.last_body;
    GaitStatus status = move_layer(from, to, &body.layer);
    if (!status && body.mesh) {
        mesh_retain(body.mesh);
        status = meshes_adopt(&to->meshes, &body.mesh, &NIL);
    }
    if (!status) status = value_copy(&world_find_body(from, id)->attributes, &attributes);
    return status ? status : body_restore(to, &body, 1, attributes);
}
