#include "world/objects/bodies.h"

#include "world/objects/mass.h"
#include "world/objects/name_lookup.h"
#include "world/objects/props.h"
#include "world/scripts/assignment.h"

#include <xxhash.h>

#define VELOCITY(member) FIELD(Body, member, FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED)

static const Field physical[] = {
    NAMED_FIELD("position", Body, pose.position, FIELD_POINT),
    NAMED_FIELD("rotation", Body, pose.rotation, FIELD_QUAT),
    VELOCITY(velocity),
    VELOCITY(angular_velocity),
    VELOCITY(conveyor),
    FIELD(Body, friction, FIELD_FLOAT, .max = MAX_FRICTION),
    FIELD(Body, crushes, FIELD_BOOL),
    FIELD(Body, one_way, FIELD_BOOL),
    FIELD(Body, moving, FIELD_BOOL, .fixed = true),
    FIELD(Body, mass, FIELD_FLOAT, .min = BODY_MIN_MASS, .max = BODY_MAX_MASS),
    FIELD(Body, center_of_mass, FIELD_VEC, .min = -BODY_MAX_OFFSET, .max = BODY_MAX_OFFSET,
          .fixed = true),
    FIELD(Body, inertia, FIELD_VEC, .min = BODY_MIN_INERTIA, .max = BODY_MAX_INERTIA,
          .fixed = true),
    FIELD(Body, sleeping, FIELD_BOOL),
    FIELD(Body, hosted, FIELD_BOOL, .fixed = true),
    FIELD(Body, trigger, FIELD_BOOL, .fixed = true),
};

static const Field of_size[] = {
    {.name = "size", .type = FIELD_VEC, .min = -MAX_BODY_SIZE, .max = MAX_BODY_SIZE},
    {.name = "radius", .type = FIELD_FLOAT, .min = MIN_BODY_SIZE, .max = MAX_BODY_SIZE},
    {.name = "height", .type = FIELD_FLOAT, .min = MIN_BODY_SIZE, .max = MAX_BODY_SIZE},
};

static const Field of_layer[] = {
    {.name = "solid", .type = FIELD_BOOL, .fixed = true},
    {.name = "layer", .type = FIELD_STRING},
};

static const Field attributes[] = {
    {.name = "name", .type = FIELD_STRING, .fixed = true},
    {.name = "setup_key", .type = FIELD_STRING, .fixed = true},
    {.name = "scale", .type = FIELD_DOUBLE, .min = 1e-6, .max = 1e6, .fixed = true},
    {.name = "color", .type = FIELD_COLOR},
    {.name = "visible", .type = FIELD_BOOL},
    {.name = "state", .type = FIELD_STRING, .optional = true},
    {.name = "view", .type = FIELD_ANY},
    {.name = "priority", .type = FIELD_DOUBLE},
    {.name = "surface", .type = FIELD_TABLE},
    /* The nodes of a level that it is drawn as: a gait.ModelPart. */
    {.name = "model_part", .type = FIELD_TABLE, .fixed = true},
    {.name = "beam", .type = FIELD_TABLE, .fixed = true},
    {.name = "restitution", .type = RESTITUTION_FIELD},
    {.name = "gravity_scale", .type = GRAVITY_SCALE_FIELD},
    {.name = "damping", .type = DAMPING_FIELD},
    {.name = "angular_damping", .type = DAMPING_FIELD},
    {.name = "solid_layers", .type = FIELD_LAYERS},
    /* Where a moving body was when its surface was set. */
    {.name = "surface_position", .type = FIELD_POINT, .fixed = true},
    {.name = "surface_rotation", .type = FIELD_QUAT, .fixed = true},
};

const FieldTable body_keys[] = {FIELD_TABLE(physical), FIELD_TABLE(of_size), FIELD_TABLE(of_layer),
                                FIELD_TABLE(attributes)};

static const char *name_of(const BodyInfo *info) {
    return value_text(value_get(&info->attributes, "name"));
}

void body_mark_dirty(World *world, BodyInfo *info) {
    if (info->dirty_index || body_is_external(info->id)) return;
    /* There is room for every body. */
    world->dirty_bodies.items[world->dirty_bodies.count++] = info;
    info->dirty_index = world->dirty_bodies.count;
    world->clean_bodies_hash -= info->hash;
}

void body_mark_clean(World *world, BodyInfo *info) {
    BodyInfo *last = world->dirty_bodies.items[--world->dirty_bodies.count];
    world->dirty_bodies.items[info->dirty_index - 1] = last;
    last->dirty_index = info->dirty_index;
    info->dirty_index = 0;
    world->clean_bodies_hash += info->hash;
}

/* A character is let out of a body that is put over it, unless the change is only going to be
 * undone, or is the undoing. */
static bool notifies_crowd(const World *world) { return !world->isolated && !world->restoring; }

/* Takes ownership of `own_attributes`. */
static GaitStatus insert(World *world, const Body *body, uint64_t generation,
                         Value own_attributes) {
    size_t count = world->bodies.count + 1, index = world_body_index(world, body->id);
    BodyInfo *info = memory_alloc(sizeof *info);
    GaitStatus status = GAIT_NO_MEMORY;
    if (info && array_reserve(&world->bodies, count) && array_reserve(&world->dirty_bodies, count))
        status = notifies_crowd(world) ? crowd_add_body(&world->crowd, body)
                                       : space_add(world->space, body);
    if (status) {
        memory_free(info);
        value_free(&own_attributes);
        return status;
    }
    *info = (BodyInfo){body->id, {.generation = generation}, .attributes = own_attributes};
    BodyInfo **place = world->bodies.items + index;
    memmove(place + 1, place, (world->bodies.count++ - index) * sizeof(BodyInfo *));
    *place = info;
    meshes_retain(&world->meshes, body->mesh, !body_is_external(body->id));
    name_lookup_add(world, gait_body(info->id), name_of(info));
    body_mark_dirty(world, info);
    world->prop_count += body_is_prop(body);
    /* One that is awake wakes what it touches on the next tick. */
    if (!body_is_prop(body)) props_disturb(world, body->id);
    world->revision++;
    return GAIT_OK;
}

static GaitStatus check_velocity(World *world, const Body *body) {
    if (body->moving || (vec3_is_zero(body->velocity) && vec3_is_zero(body->angular_velocity)))
        return GAIT_OK;
    return world_fail(world, GAIT_BAD_VALUE,
                      "only a body made with moving = true can have a velocity");
}

static GaitStatus set_layer(World *world, Body *body, const char *name) {
    int layer;
    if (strcmp(name, "all") == 0)
        return world_fail(world, GAIT_BAD_VALUE, "a body's layer must be one name");
    GaitStatus status =
        name_index(&world->names.layers, "layer", name, true, &layer, world_error(world));
    if (!status) body->layer = 1u << layer;
    return status;
}

/* The layer comes last, since its name is state, and a call that fails must add none. */
static GaitStatus shape_from(World *world, const Value *options, Body *body) {
    const Value *layer = value_get(options, "layer"), *solid = value_get(options, "solid");
    fields_store(body_keys[BODY_KEYS_PHYSICAL], options, NULL, body);
    body->settled = body->pose;
    GaitStatus status = GAIT_OK;
    FOR_EACH_FIELD(key, body_keys[BODY_KEYS_SIZE]) {
        const Value *value = value_get(options, key->name);
        if (!status && !value_is_nil(value))
            status = body_store_size(world, body, key->name, value);
    }
    if (!status) status = body_check_shape(body, world_error(world));
    if (!status) status = mass_from_options(world, options, body);
    if (!status) status = props_check_new(world, body, options);
    if (status) return status;
    if (value_is_nil(solid) || solid->boolean) {
        status = check_velocity(world, body);
        return status || value_is_nil(layer) ? status : set_layer(world, body, value_text(layer));
    }
    /* No filter matches a body that is on no layer. */
    body->layer = 0;
    if (value_is_nil(layer) && !body->trigger) return check_velocity(world, body);
    return world_fail(
        world, GAIT_BAD_VALUE,
        "a body with 'solid' = false is only drawn, and is no trigger and on no layer");
}

/* A surface gives places in the world as it was when the surface was set. */
static void note_surface_pose(World *world, const Body *body, Value *own_attributes) {
    bool carries = body->moving && !value_is_nil(value_get(own_attributes, "surface"));
    Value position = gait_vec(body->pose.position),
          rotation = value_of_rotation(body->pose.rotation);
    world_defer_failure(
        world, value_put(own_attributes, PATH("surface_position"), carries ? &position : &NIL));
    world_defer_failure(
        world, value_put(own_attributes, PATH("surface_rotation"), carries ? &rotation : &NIL));
}

Point body_surface_point(const World *world, BodyId id, Point point) {
    const Value *own_attributes = &world_find_body(world, id)->attributes;
    const Value *position = value_get(own_attributes, "surface_position"),
                *rotation = value_get(own_attributes, "surface_rotation");
    if (value_is_nil(position) || value_is_nil(rotation)) return point;
    Pose then = {position->vec, rotation_of_value(rotation)};
    return pose_to_world(&space_find(world->space, id)->pose, pose_to_local(&then, point));
}

/* The fields of a body that format 2 began with. Later ones are added at the end of the table. */
enum { ORIGINAL_BODY_FIELDS = 16 };

/* Of what it is, and not of how that was spelled: a default is the same whether given or left out.
 * Nor does a later field count at its default, so that handles outlive an older snapshot's restore.
 */
static uint64_t generation_of(World *world, const Body *body, const Value *own_attributes) {
    const Body usual = body_default();
    writer_clear(&world->scratch);
    for (size_t i = 0; i < body_fields.count; i++) {
        FieldTable field = {&body_fields.fields[i], 1};
        if (i < ORIGINAL_BODY_FIELDS || !records_equal(field, body, &usual))
            write_record(&world->scratch, field, &world->names.layers, body);
    }
    write_value(&world->scratch, own_attributes);
    write_u64(&world->scratch, body->mesh ? mesh_hash(body->mesh) : 0);
    return XXH3_64bits_withSeed(world->scratch.bytes.items, world->scratch.bytes.count,
                                (uint64_t)world->state.tick);
}

GaitStatus body_add(World *world, BodyShape shape, Mesh *mesh, Value options, bool external,
                    BodyId *out) {
    BodyId *last = external ? &world->last_external_body : &world->state.last_body;
    Body body = body_default();
    body.id = *last + 1, body.shape = shape, body.mesh = mesh;
    GaitStatus status = fields_check(body_keys, BODY_KEY_TABLES, &options, "key",
                                     shape_names[shape], world_error(world));
    if (!status && (world->bodies.count >= MAX_BODIES || body_is_external(body.id) != external))
        status = world_fail(world, GAIT_TOO_LARGE, "a world has room for %d bodies", MAX_BODIES);
    if (!status) status = shape_from(world, &options, &body);
    if (status) {
        value_free(&options);
        return status;
    }
    for (int table = 0; table < BODY_KEYS_ATTRIBUTES; table++)
        FOR_EACH_FIELD(key, body_keys[table]) value_put(&options, PATH(key->name), &NIL);
    note_surface_pose(world, &body, &options);
    if (value_is_empty(&options)) value_free(&options);
    status = insert(world, &body, generation_of(world, &body, &options), options);
    if (!status) *out = ++*last;
    return status;
}

/* A fixed body that is put elsewhere has not moved there, and carries no one. */
static GaitStatus update(World *world, Body *body, bool carries) {
    if (!carries || !body->moving) body->settled = body->pose;
    GaitStatus status = check_velocity(world, body);
    if (!status) status = mass_follow_change(world, body);
    if (status) return status;
    bool disturbs = world->prop_count && props_follow_change(world, body);
    if (disturbs) props_disturb(world, body->id);
    status = notifies_crowd(world) ? crowd_update_body(&world->crowd, body)
                                   : space_update(world->space, body);
    if (status) return status;
    body_mark_dirty(world, world_find_body(world, body->id));
    if (disturbs) props_disturb(world, body->id);
    return GAIT_OK;
}

/* Of a camera zone. Only the library knows what views there are. */
static GaitStatus check_view(World *world, const Body *body, const Value *view) {
    if (!value_is_true(view)) return GAIT_OK;
    if (!body->trigger) return world_fail(world, GAIT_BAD_VALUE, "only a trigger has a 'view'");
    return world_request(world, "view_entry", view, 1, NULL);
}

static GaitStatus set_attribute(World *world, BodyInfo *info, const char *name,
                                const Value *value) {
    GaitStatus status = props_check_key(world, space_find(world->space, info->id), name);
    if (!status && strcmp(name, "view") == 0)
        status = check_view(world, space_find(world->space, info->id), value);
    if (!status) status = value_put(&info->attributes, PATH(name), value);
    if (status) return status;
    if (fields_find(prop_setting_fields, name)) props_disturb(world, info->id);
    if (strcmp(name, "surface") == 0) {
        world_release(world, &info->surface);
        note_surface_pose(world, space_find(world->space, info->id), &info->attributes);
    }
    if (strcmp(name, "state") == 0) world_refresh_states(world);
    body_mark_dirty(world, info);
    world->revision++;
    return GAIT_OK;
}

static GaitStatus resize(World *world, Body *body, const char *key, const Value *value) {
    GaitStatus status = body_store_size(world, body, key, value);
    if (!status) status = body_check_shape(body, world_error(world));
    if (status || bodies_have_same_shape(body, space_find(world->space, body->id))) return status;
    world->revision++;
    return update(world, body, true);
}

static GaitStatus check_has_shape(World *world, BodyId id) {
    BodyRole role = body_role(world_find_body(world, id));
    if (role == ROLE_BODY) return GAIT_OK;
    return world_fail(world, GAIT_BAD_VALUE, "a %s has no pose, motion or shape to be set",
                      role == ROLE_JOINT ? "joint" : "beam");
}

GaitStatus body_set(World *world, BodyId id, const Field *key, const Value *value) {
    if (fields_find(body_keys[BODY_KEYS_ATTRIBUTES], key->name))
        return set_attribute(world, world_find_body(world, id), key->name, value);
    if (check_has_shape(world, id)) return GAIT_BAD_VALUE;
    Body body = *space_find(world->space, id);
    if (fields_find(body_keys[BODY_KEYS_SIZE], key->name))
        return resize(world, &body, key->name, value);
    bool is_layer = key->type == FIELD_STRING;
    if (!is_layer) field_store(key, value, NULL, &body);
    GaitStatus status = is_layer ? set_layer(world, &body, value_text(value)) : GAIT_OK;
    return status ? status : update(world, &body, true);
}

GaitStatus body_set_pose(World *world, BodyId id, Pose pose, bool carries) {
    if (check_has_shape(world, id)) return GAIT_BAD_VALUE;
    Body body = *space_find(world->space, id);
    body.pose = pose;
    return update(world, &body, carries);
}

static GaitStatus replace(World *world, const Body *body) {
    GaitStatus status = space_update(world->space, body);
    if (!status) body_mark_dirty(world, world_find_body(world, body->id));
    return status;
}

GaitStatus body_set_motion(World *world, BodyId id, const BodyMotion *motion) {
    Body body = *space_find(world->space, id);
    if (body.sleeping && motion->sleeping && poses_equal(&body.pose, &motion->pose)) return GAIT_OK;
    body.pose = motion->pose;
    body.sleeping = motion->sleeping;
    body.velocity = motion->sleeping ? glms_vec3_zero() : motion->velocity;
    body.angular_velocity = motion->sleeping ? glms_vec3_zero() : motion->angular_velocity;
    return replace(world, &body);
}

GaitStatus body_set_mass_properties(World *world, BodyId id, const MassProperties *properties) {
    Body body = *space_find(world->space, id);
    mass_properties_store(properties, &body);
    return replace(world, &body);
}

void body_remove(World *world, BodyId id) {
    size_t index = world_body_index(world, id);
    BodyInfo *info = world->bodies.items[index];
    props_disturb(world, id);
    world->prop_count -= body_is_prop(space_find(world->space, id));
    prop_destroy(info->prop);
    joint_unlink(&world->joints, info->joint);
    if (info->identity.handle) world->hooks->invalidate_handle(world, &info->identity);
    name_lookup_remove(world, gait_body(id), name_of(info));
    meshes_release(&world->meshes, space_find(world->space, id)->mesh, !body_is_external(id));
    if (notifies_crowd(world))
        crowd_remove_body(&world->crowd, id);
    else
        space_remove(world->space, id);
    if (info->dirty_index) body_mark_clean(world, info);
    world->clean_bodies_hash -= info->hash;
    BodyInfo **place = world->bodies.items + index;
    memmove(place, place + 1, (--world->bodies.count - index) * sizeof(BodyInfo *));
    world_release(world, &info->surface);
    value_free(&info->attributes);
    memory_free(info->saved.bytes.items);
    memory_free(info);
    world->revision++;
}

void body_remove_joints(World *world, BodyId id) {
    for (const BodyJoint *joint; (joint = map_get_pointer(&world->joints, id));)
        body_remove(world, joint->id);
}

GaitStatus body_restore(World *world, const Body *body, uint64_t generation, Value own_attributes) {
    BodyInfo *info = world_find_body(world, body->id);
    const Body *old = space_find(world->space, body->id);
    if (info && info->identity.generation == generation && old->shape == body->shape &&
        old->mesh == body->mesh &&
        value_equal(value_get(&own_attributes, "name"), value_get(&info->attributes, "name"))) {
        if (!value_equal(&own_attributes, &info->attributes)) {
            world_release(world, &info->surface);
            world->revision++;
        }
        world->revision += !bodies_have_same_shape(old, body);
        world->prop_count += body_is_prop(body) - body_is_prop(old);
        value_free(&info->attributes);
        info->attributes = own_attributes;
        body_mark_dirty(world, info);
        return space_update(world->space, body);
    }
    if (info) body_remove(world, body->id);
    GaitStatus status = insert(world, body, generation, own_attributes);
    if (!status && world->hooks)
        world->hooks->restore_handle(world, gait_body(body->id),
                                     &world_find_body(world, body->id)->identity);
    return status;
}

GaitStatus body_fetch_surface(World *world, BodyInfo *info, bool lenient) {
    Value surface = NIL;
    GaitStatus status =
        info->surface ? world->hooks->fetch_surface(world, info, lenient, &surface) : GAIT_OK;
    if (!status && info->surface) status = value_put(&info->attributes, PATH("surface"), &surface);
    value_free(&surface);
    return status;
}
