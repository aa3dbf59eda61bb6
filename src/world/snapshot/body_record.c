#include "world/snapshot/body_record.h"

#include "world/objects/bodies.h"
#include "world/objects/props.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

enum { HASH_TEXT_BYTES = 17 };

static const char *hash_text(uint64_t hash, char text[HASH_TEXT_BYTES]) {
    snprintf(text, HASH_TEXT_BYTES, "%016" PRIx64, hash);
    return text;
}

GaitStatus write_body(World *world, BodyInfo *info, bool lenient, Writer *writer) {
    const Body *body = space_find(world->space, info->id);
    GaitStatus status = body_fetch_surface(world, info, lenient);
    write_record(writer, body_fields, &world->names.layers, body);
    write_u64(writer, body->mesh ? mesh_hash(body->mesh) : 0);
    write_u64(writer, info->identity.generation);
    write_value(writer, &info->attributes);
    write_physics(info, writer);
    return status || !writer->failed ? status : GAIT_NO_MEMORY;
}

GaitStatus bodies_save(World *world, bool lenient) {
    /* Backwards, as one that has come to rest leaves the list. */
    for (size_t i = world->dirty_bodies.count; i-- > 0;) {
        BodyInfo *info = world->dirty_bodies.items[i];
        writer_clear(&info->saved);
        GaitStatus status = write_body(world, info, lenient, &info->saved);
        if (status) return status;
        info->hash = XXH3_64bits(info->saved.bytes.items, info->saved.bytes.count);
        const Body *body = space_find(world->space, info->id);
        if (!body_is_awake(body) && !info->surface && poses_equal(&body->pose, &body->settled) &&
            !physics_is_changing(world, info))
            body_mark_clean(world, info);
    }
    return GAIT_OK;
}

uint64_t bodies_hash(const World *world) {
    uint64_t sum = world->clean_bodies_hash;
    for (size_t i = 0; i < world->dirty_bodies.count; i++)
        sum += world->dirty_bodies.items[i]->hash;
    return sum;
}

static GaitStatus find_mesh(World *world, uint64_t hash, const Value *sources, Body *body) {
    char text[HASH_TEXT_BYTES];
    if (!meshes_find(&world->meshes, hash)) {
        const Value *source = value_get(sources, hash_text(hash, text));
        const char *file = value_text(value_get(source, "file"));
        /* Whatever keeps it from loading, the world goes on lacking it, unless the library names
         * another mesh to stand in. */
        Value arguments[] = {gait_integer((int64_t)hash), *source,
                             gait_string(shape_names[body->shape])},
              substitute;
        if (world_request(world, "load_mesh", arguments, COUNT_OF(arguments), &substitute) ==
            GAIT_NO_MEMORY)
            return GAIT_NO_MEMORY;
        if (substitute.type == GAIT_TYPE_INTEGER) hash = (uint64_t)substitute.integer;
        value_free(&substitute);
        if (!meshes_find(&world->meshes, hash))
            return world_fail(world, GAIT_STALE, "restore: this world lacks the mesh %.300s%s",
                              file ? file : text,
                              file ? ", and that file does not hold it now" : "");
    }
    body->mesh = meshes_find(&world->meshes, hash)->mesh;
    return GAIT_OK;
}

static bool has_valid_mass(const Body *body) {
    if (!body_is_dynamic(body)) return !body->sleeping && !body->hosted;
    return body->mass >= (float)BODY_MIN_MASS && body->moving && shape_is_convex(body->shape);
}

GaitStatus read_shape(World *world, const Layout *layout, const Value *sources, Reader *reader,
                      Body *body) {
    *body = body_default();
    read_record(reader, layout, &world->names.layers, body);
    uint64_t mesh = read_u64(reader);
    if (reader->failed || !body->id || __builtin_popcount(body->layer) > 1 || !has_valid_mass(body))
        return GAIT_BAD_DATA;
    GaitStatus status =
        shape_has_mesh(body->shape) ? find_mesh(world, mesh, sources, body) : GAIT_OK;
    if (status) return status;
    bool can_have_mass = shape_is_convex(body->shape) && body->moving && !body->trigger;
    if (body_check_shape(body, NULL) || (body_is_dynamic(body) && !can_have_mass))
        return GAIT_BAD_DATA;
    return body_is_prop(body) ? props_start(world) : GAIT_OK;
}

bool body_attributes_are_valid(Value *attributes) {
    Text ignored = {0};
    bool is_valid =
        !fields_check(&body_keys[BODY_KEYS_ATTRIBUTES], 1, attributes, "key", "a body", &ignored);
    memory_free(ignored.items);
    return is_valid;
}

GaitStatus read_body(World *world, const Layouts *layouts, const Value *sources, Reader *reader,
                     StagedBody *staged) {
    GaitStatus status = read_shape(world, &layouts->body, sources, reader, &staged->body);
    staged->generation = read_u64(reader);
    staged->attributes = status ? NIL : read_value(reader);
    if (!status && (reader->failed || !body_attributes_are_valid(&staged->attributes)))
        status = GAIT_BAD_DATA;
    if (!status) status = read_physics(world, layouts, &staged->body, reader, &staged->physics);
    if (status) value_free(&staged->attributes);
    return status;
}

GaitStatus staged_body_commit(World *world, StagedBody *staged) {
    GaitStatus status = body_restore(world, &staged->body, staged->generation, staged->attributes);
    if (!status)
        status = physics_commit(world, world_find_body(world, staged->body.id), &staged->physics);
    staged_physics_free(&staged->physics);
    return status;
}

void staged_body_free(StagedBody *staged) {
    value_free(&staged->attributes);
    staged_physics_free(&staged->physics);
}

static bool has_source(const MeshEntry *held) {
    return held->saved_users && !value_is_nil(&held->source);
}

bool meshes_have_sources(const World *world) {
    for (size_t i = 0; i < world->meshes.entries.count; i++)
        if (has_source(world->meshes.entries.items[i])) return true;
    return false;
}

void write_mesh_sources(World *world, Writer *writer) {
    /* The order of the hashes is that of the keys. */
    meshes_sort(&world->meshes);
    Value head = gait_table((GaitTable){0});
    for (size_t i = 0; i < world->meshes.entries.count; i++)
        head.table.count += has_source(world->meshes.entries.items[i]);
    write_head(writer, &head);
    for (size_t i = 0; i < world->meshes.entries.count; i++) {
        const MeshEntry *held = world->meshes.entries.items[i];
        char text[HASH_TEXT_BYTES];
        if (!has_source(held)) continue;
        Value key = gait_string(hash_text(mesh_hash(held->mesh), text));
        write_head(writer, &key);
        write_value(writer, &held->source);
    }
}
