#include "world/scripts/archetypes.h"

#include <xxhash.h>

enum { SPARE_ARCHETYPES = 64 };

/* A name matters only where the tuning or a mod has values for it. */
static const char *scope_of(const World *world, const char *name) {
    return name && !value_is_nil(value_get(&world->scopes, name)) ? name : NULL;
}

static uint64_t key_of(const World *world, Reader description, const char *name) {
    const char *scope = scope_of(world, name);
    uint64_t seed = scope ? XXH3_64bits(scope, strlen(scope)) : 0;
    return XXH3_64bits_withSeed(description.next, reader_left(&description), seed) | 1;
}

/* With no scripting side, a description can give only the motor's values, capsules and a colour. */
static bool is_bare(const Value *description) {
    FOR_EACH_ENTRY(entry, description)
    if (!value_is_text(&entry->key, "motor") && !value_is_text(&entry->key, "capsules") &&
        !value_is_text(&entry->key, "color"))
        return false;
    return true;
}

static GaitStatus fill_bare(World *world, Archetype *archetype) {
    if (!is_bare(&archetype->description))
        return world_request(world, "build_archetype", NULL, 0, NULL);
    Value source = NIL, parts;
    GaitStatus status =
        value_put(&source, PATH("values"), value_get(&archetype->description, "motor"));
    if (!status)
        status = archetype_add_preset(archetype, &world->motor, source, &world->names,
                                      world_error(world));
    if (!status) status = value_copy(&archetype->description, &parts);
    return status ? status : archetype_finish(archetype, parts, world_error(world));
}

static void drop(World *world, Archetype *archetype) {
    if (archetype->key) map_set(&world->archetypes_by_key, archetype->key, 0);
    for (size_t i = 0; i < archetype->owned.count; i++)
        world_release(world, &archetype->owned.items[i]->table);
    world_release(world, &archetype->record);
    archetype_destroy(archetype);
}

GaitStatus archetype_for_encoded(World *world, Reader description, const char *name,
                                 Archetype **out) {
    uint64_t key = key_of(world, description, name);
    *out = map_get_pointer(&world->archetypes_by_key, key);
    if (*out) return GAIT_OK;
    Value value = read_value(&description);
    if (value.type != GAIT_TYPE_TABLE) {
        value_free(&value);
        return GAIT_BAD_DATA;
    }
    Archetype *archetype = archetype_create(value);
    if (!archetype) return GAIT_NO_MEMORY;
    world->scripts_loaded++;
    GaitStatus status = world->hooks
                            ? world->hooks->archetype(world, archetype, scope_of(world, name))
                            : fill_bare(world, archetype);
    if (!status && !(array_reserve(&world->archetypes, world->archetypes.count + 1) &&
                     map_set(&world->archetypes_by_key, key, (uintptr_t)archetype)))
        status = GAIT_NO_MEMORY;
    if (status) {
        drop(world, archetype);
        return status;
    }
    archetype->key = key;
    archetype->needs_scripts = archetype->abilities.count || !is_bare(&archetype->description);
    *out = world->archetypes.items[world->archetypes.count++] = archetype;
    return GAIT_OK;
}

GaitStatus archetype_for(World *world, const Value *description, const char *name,
                         Archetype **out) {
    Writer writer = {0};
    if (array_reserve(&writer.bytes, 256))
        write_value(&writer,
                    value_is_nil(description) ? &(Value){.type = GAIT_TYPE_TABLE} : description);
    GaitStatus status =
        writer.failed || !writer.bytes.items
            ? GAIT_NO_MEMORY
            : archetype_for_encoded(world, reader_of(writer.bytes.items, writer.bytes.count), name,
                                    out);
    memory_free(writer.bytes.items);
    return status;
}

GaitStatus archetype_load_mode(World *world, Archetype *archetype, Kind kind, const char *key,
                               const Preset **out) {
    *out = archetype_mode(archetype, kind, key);
    if (*out) return GAIT_OK;
    world->scripts_loaded++;
    GaitStatus status = world->hooks ? world->hooks->load_mode(world, archetype, kind, key)
                                     : world_request(world, "load_mode", NULL, 0, NULL);
    *out = archetype_mode(archetype, kind, key);
    return status || *out ? status : GAIT_BAD_VALUE;
}

void archetypes_invalidate(World *world) {
    for (size_t i = 0; i < world->archetypes.count; i++) world->archetypes.items[i]->key = 0;
    map_clear(&world->archetypes_by_key);
    world->archetypes_before_collection = 0;
}

void archetypes_collect(World *world) {
    if (!archetypes_need_collection(world)) return;
    world_crowd(world);
    bool keeps_spare = world->archetypes.count <= SPARE_ARCHETYPES;
    size_t kept = 0;
    for (size_t i = 0; i < world->archetypes.count; i++) {
        Archetype *archetype = world->archetypes.items[i];
        if (archetype->users || (archetype->key && keeps_spare))
            world->archetypes.items[kept++] = archetype;
        else
            drop(world, archetype);
    }
    world->archetypes.count = kept;
    world->archetypes_before_collection = 2 * kept + SPARE_ARCHETYPES;
}
