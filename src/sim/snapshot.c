#include "sim/snapshot.h"

#include "sim/snapshot_character.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char MAGIC[8] = {'G', 'A', 'I', 'T', 'S', 'N', 'A', 'P'};

static void write_bodies(const World *world, Writer *writer) {
    size_t count = space_body_count(world->space);
    write_layout(writer, body_fields);
    write_u32(writer, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        const Body *body = space_body_at(world->space, i);
        uint64_t mesh = body->mesh ? mesh_hash(body->mesh) : 0;
        write_record(writer, body_fields, &world->names.layers, body);
        write_bytes(writer, &mesh, sizeof mesh);
    }
}

void snapshot_write(World *world, const void *extra, size_t extra_size, Writer *writer) {
    write_bytes(writer, MAGIC, sizeof MAGIC);
    write_u32(writer, SNAPSHOT_FORMAT);
    writer->failed |= extra_size > UINT32_MAX;
    write_u32(writer, (uint32_t)extra_size);
    write_bytes(writer, extra, extra_size);
    write_layout(writer, world_fields);
    write_record(writer, world_fields, &world->names.layers, world);
    write_bodies(world, writer);
    write_characters(world, writer);
    uint64_t hash = XXH3_64bits(writer->bytes.items, writer->bytes.count);
    write_bytes(writer, &hash, sizeof hash);
}

uint64_t snapshot_hash(const void *bytes, size_t size) {
    uint64_t hash;
    memcpy(&hash, (const char *)bytes + size - sizeof hash, sizeof hash);
    return hash;
}

const char *snapshot_open(const void *bytes, size_t size, Reader *extra, Reader *state) {
    uint64_t hash;
    if (size < sizeof MAGIC + sizeof hash || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return "this is not a snapshot";
    const uint8_t *start = bytes, *end = start + size - sizeof hash;
    *state = (Reader){start + sizeof MAGIC, end, false};
    memcpy(&hash, end, sizeof hash);
    if (hash != XXH3_64bits(start, size - sizeof hash))
        return "the snapshot is damaged or cut short";
    if (read_u32(state) != SNAPSHOT_FORMAT) return "the snapshot is from a later release of Gait";
    uint32_t extra_size = read_u32(state);
    const uint8_t *span = read_span(state, extra_size);
    if (!span) return "the snapshot is damaged";
    *extra = (Reader){span, span + extra_size, false};
    return NULL;
}

static GaitStatus read_bodies(World *staged, Reader *reader) {
    Layout layout;
    read_layout(reader, body_fields, &layout);
    BodyId previous = 0;
    for (uint32_t left = read_count(reader); left > 0; left--) {
        Body body = body_default();
        uint64_t mesh;
        read_record(reader, &layout, &staged->names.layers, &body);
        read_bytes(reader, &mesh, sizeof mesh);
        if (reader->failed || body.id <= previous || body.id > staged->last_body)
            return GAIT_BAD_DATA;
        if (body.shape == BODY_MESH) body.mesh = world_find_mesh(staged, mesh);
        if (body.shape == BODY_MESH && !body.mesh) return GAIT_STALE;
        GaitStatus status = space_add(staged->space, &body);
        if (status != GAIT_OK) return status;
        previous = body.id;
    }
    return GAIT_OK;
}

static GaitStatus read_state(World *staged, Reader *reader) {
    Layout layout;
    read_layout(reader, world_fields, &layout);
    read_record(reader, &layout, &staged->names.layers, staged);
    if (reader->failed || staged->tick < 0 || staged->tick > INT64_MAX / 2) return GAIT_BAD_DATA;
    GaitStatus status = world_set_tick_rate(staged, staged->tick_rate);
    if (status == GAIT_OK) status = read_bodies(staged, reader);
    if (status == GAIT_OK) status = read_characters(staged, reader);
    if (status == GAIT_OK && (reader->failed || reader->next != reader->end)) return GAIT_BAD_DATA;
    return status;
}

/* Frees the parts that a restore replaces. */
static void free_contents(World *world) {
    for (size_t i = 0; i < world->crowd.motors.count; i++)
        character_destroy(world_character_at(world, i));
    free(world->crowd.motors.items);
    free(world->motions.items);
    space_destroy(world->space);
}

/* There is room for only so many names, and a snapshot that is refused must take none of it. */
static void forget_new_names(World *staged, const World *world) {
    names_truncate(&staged->names.actions, world->names.actions.texts.count);
    names_truncate(&staged->names.abilities, world->names.abilities.texts.count);
    names_truncate(&staged->names.layers, world->names.layers.texts.count);
    names_truncate(&staged->names.parameters, world->names.parameters.texts.count);
}

GaitStatus snapshot_restore(World *world, Reader state) {
    if (world->ticking) return GAIT_BUSY;
    World staged = *world;
    staged.space = space_create();
    if (!staged.space) return GAIT_NO_MEMORY;
    staged.crowd.space = staged.space;
    memset(&staged.crowd.motors, 0, sizeof staged.crowd.motors);
    memset(&staged.motions, 0, sizeof staged.motions);
    staged.removed_count = 0;
    staged.tracks_triggers = false;

    GaitStatus status = read_state(&staged, &state);
    if (status != GAIT_OK) forget_new_names(&staged, world);
    world->names = staged.names; /* adding to them may have moved them */
    free_contents(status == GAIT_OK ? world : &staged);
    if (status != GAIT_OK) return status;
    *world = staged;
    crowd_changed(&world->crowd);
    return GAIT_OK;
}
