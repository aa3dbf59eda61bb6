#include "world/snapshot/save.h"

#include "world/input/players.h"
#include "world/snapshot/body_record.h"
#include "world/snapshot/character_record.h"

#include <stdlib.h>
#include <xxhash.h>

const char *const identity_attributes[] = {"name", "setup_key", "player"};

GaitStatus write_scene(World *world, bool lenient, Writer *writer) {
    write_value(writer, &world->scene.changes);
    return write_state(world, NULL, lenient, writer);
}

static GaitStatus write_own_state(World *world, bool lenient, Writer *writer) {
    write_record(writer, world_fields, &world->names.layers, &world->state);
    write_value(writer, &world->state.attributes);
    GaitStatus status = write_scene(world, lenient, writer);
    return status ? status : bodies_save(world, lenient);
}

static void write_encoded(const Writer *encoded, Writer *writer) {
    write_u32(writer, (uint32_t)encoded->bytes.count);
    write_bytes(writer, encoded->bytes.items, encoded->bytes.count);
}

/* A description is written for the first character that has it, and the rest give its number. */
static void write_description(const Archetype *archetype, Map *numbers, Writer *writer) {
    uint64_t number = map_get(numbers, archetype->hash);
    write_u32(writer, (uint32_t)number);
    if (number) return;
    write_encoded(&archetype->encoded, writer);
    writer->failed |= !map_set(numbers, archetype->hash, numbers->count + 1);
}

static GaitStatus write_characters(World *world, bool lenient, Writer *writer) {
    size_t count = world_character_count(world);
    GaitStatus status = GAIT_OK;
    Map numbers = {0};
    write_u32(writer, (uint32_t)count);
    for (size_t i = 0; !status && i < count; i++) {
        Character *character = world_character_at(world, i);
        write_u32(writer, character->motor.id);
        write_u64(writer, character->identity.generation);
        write_u64(writer, character->camera ? character->camera->identity.generation : 0);
        for (size_t k = 0; k < COUNT_OF(identity_attributes); k++)
            write_value(writer, character_attribute(character, identity_attributes[k]));
        write_description(character->archetype, &numbers, writer);
        status = write_character(world, character, lenient, writer);
    }
    map_free(&numbers);
    return status;
}

static bool character_needs_scripts(const Character *character) {
    return character->archetype->needs_scripts || character->movement.first;
}

/* By what it holds, so that the same state is the same bytes with a scripting side and without. */
static bool world_needs_scripts(World *world) {
    for (size_t i = 0; world->hooks && i < world_character_count(world); i++)
        if (character_needs_scripts(world_character_at(world, i))) return true;
    return world->scene.preset || meshes_have_sources(world);
}

/* All that comes before the first body. */
static GaitStatus write_start(World *world, bool lenient, Writer *writer) {
    snapshot_begin(world, SNAPSHOT_WORLD, world_needs_scripts(world), writer);
    GaitStatus status = write_own_state(world, lenient, writer);
    write_mesh_sources(world, writer);
    write_u32(writer, (uint32_t)world_body_index(world, FIRST_EXTERNAL_BODY));
    return status;
}

static void write_saved_body(const BodyInfo *info, Writer *writer) {
    write_u32(writer, info->id);
    write_encoded(&info->saved, writer);
}

GaitStatus snapshot_world(World *world, bool lenient, Writer *writer) {
    GaitStatus status = write_start(world, lenient, writer);
    if (status) return status;
    for (size_t i = 0, count = world_body_index(world, FIRST_EXTERNAL_BODY); i < count; i++)
        write_saved_body(world->bodies.items[i], writer);
    status = write_characters(world, lenient, writer);
    return status ? status : snapshot_end(writer);
}

GaitStatus snapshot_dirty_part(World *world, Writer *writer) {
    size_t section = write_section_begin(writer);
    GaitStatus status = write_start(world, false, writer);
    if (status) return status;
    write_section_end(writer, section);
    section = write_section_begin(writer);
    for (size_t i = 0; i < world->dirty_bodies.count; i++)
        write_saved_body(world->dirty_bodies.items[i], writer);
    write_section_end(writer, section);
    status = write_characters(world, false, writer);
    return status || !writer->failed ? status : GAIT_NO_MEMORY;
}

GaitStatus snapshot_clean_part(const World *world, Writer *writer) {
    for (size_t i = 0, count = world_body_index(world, FIRST_EXTERNAL_BODY); i < count; i++)
        if (!world->bodies.items[i]->dirty_index) write_saved_body(world->bodies.items[i], writer);
    return writer->failed ? GAIT_NO_MEMORY : GAIT_OK;
}

typedef struct SavedBody {
    BodyId id;
    Reader bytes; /* the id too */
} SavedBody;

static int by_id(const void *a, const void *b) {
    return ((const SavedBody *)a)->id < ((const SavedBody *)b)->id ? -1 : 1;
}

static void write_rest(Reader reader, Writer *writer) {
    write_bytes(writer, reader.next, reader_left(&reader));
}

GaitStatus snapshot_join(Reader changing, Reader fixed, Writer *writer) {
    write_rest(read_section(&changing), writer);
    Reader lists[] = {read_section(&changing), fixed};
    ARRAY(SavedBody) bodies = {0};
    for (Reader *list = lists; list < lists + COUNT_OF(lists); list++) {
        while (reader_left(list) && !list->failed) {
            const uint8_t *start = list->next;
            SavedBody body = {.id = read_u32(list)};
            read_section(list);
            body.bytes = reader_of(start, (size_t)(list->next - start));
            writer->failed |= !array_push(&bodies, body);
        }
    }
    if (bodies.count) qsort(bodies.items, bodies.count, sizeof *bodies.items, by_id);
    for (size_t i = 0; i < bodies.count; i++) write_rest(bodies.items[i].bytes, writer);
    memory_free(bodies.items);
    write_rest(changing, writer);
    return snapshot_end(writer);
}

GaitStatus snapshot_character(World *world, Character *character, bool lenient, Writer *writer) {
    snapshot_begin(world, SNAPSHOT_CHARACTER, character_needs_scripts(character), writer);
    write_bytes(writer, &world->state.tick_rate, sizeof world->state.tick_rate);
    write_encoded(&character->archetype->encoded, writer);
    Value asked = NIL;
    GaitStatus status = write_character(world, character, lenient, writer);
    if (!status) status = player_control_values(world, character, &asked);
    write_value(writer, &asked);
    value_free(&asked);
    return status ? status : snapshot_end(writer);
}

GaitStatus world_hash(World *world, uint64_t *out) {
    Writer *writer = &world->scratch;
    writer_clear(writer);
    GaitStatus status = write_own_state(world, false, writer);
    write_u64(writer, bodies_hash(world));
    if (!status) status = write_characters(world, false, writer);
    for (size_t i = 0; i < world_character_count(world); i++)
        write_u64(writer, world_character_at(world, i)->archetype->abilities_hash);
    *out = XXH3_64bits(writer->bytes.items, writer->bytes.count);
    return status || !writer->failed ? status : GAIT_NO_MEMORY;
}

uint64_t world_checksum(World *world) {
    uint64_t sum = world->state.random;
    for (size_t i = 0, count = world_character_count(world); i < count; i++) {
        const Character *character = world_character_at(world, i);
        const Motor *motor = &character->motor;
        double facts[] = {motor->position.x, motor->position.y,   motor->position.z,
                          motor->yaw,        motor->velocity.x,   motor->velocity.y,
                          motor->velocity.z, character->look_yaw, character->look_pitch};
        sum = XXH3_64bits_withSeed(facts, sizeof facts,
                                   sum + character->abilities.active + character->random);
    }
    /* Every body that is awake is among these, in no fixed order. */
    for (size_t i = 0; i < world->dirty_bodies.count; i++) {
        const Body *body = space_find(world->space, world->dirty_bodies.items[i]->id);
        const Pose *pose = &body->pose;
        double facts[] = {pose->position.x, pose->position.y, pose->position.z, pose->rotation.x,
                          pose->rotation.y, pose->rotation.z, pose->rotation.w};
        if (body_is_awake(body)) sum += XXH3_64bits_withSeed(facts, sizeof facts, body->id);
    }
    return sum;
}
