#include "world/snapshot/restore.h"

#include "world/input/players.h"
#include "world/scripts/archetypes.h"
#include "world/snapshot/format_1.h"
#include "world/snapshot/save.h"

/* There is room for only so many names, and a snapshot that is refused must take none of it. */
typedef struct NameCounts {
    size_t layers, actions, parameters;
    uint64_t given_booleans, scripts_loaded;
} NameCounts;

static NameCounts count_names(const World *world) {
    const NameTables *names = &world->names;
    return (NameCounts){names->layers.texts.count, names->actions.texts.count,
                        names->parameters.texts.count, names->given_booleans,
                        world->scripts_loaded};
}

/* A script that has been loaded meanwhile refers to the names that it found, and so they stay. */
static GaitStatus refuse(World *world, NameCounts before, GaitStatus status) {
    world->names.given_booleans = before.given_booleans;
    if (before.scripts_loaded == world->scripts_loaded) {
        names_truncate(&world->names.layers, before.layers);
        names_truncate(&world->names.actions, before.actions);
        names_truncate(&world->names.parameters, before.parameters);
    }
    bool has_own_message = status == GAIT_NO_MEMORY || status == GAIT_STALE ||
                           status == GAIT_SCRIPT || status == GAIT_NO_SCRIPTS ||
                           status == GAIT_REFUSED;
    return has_own_message ? status : snapshot_is_damaged(world);
}

static bool is_as_saved(const BodyInfo *info, Reader record) {
    return info && info->saved.bytes.count == reader_left(&record) && reader_left(&record) &&
           memcmp(info->saved.bytes.items, record.next, info->saved.bytes.count) == 0;
}

static GaitStatus read_bodies(World *world, Reader *reader, const Layouts *layouts,
                              Staging *staging) {
    Value sources = read_value(reader);
    GaitStatus status = bodies_save(world, true);
    size_t next = 0;
    for (uint32_t left = read_count(reader); !status && left > 0; left--) {
        BodyId id = read_u32(reader);
        Reader record = read_section(reader);
        StagedBody staged;
        while (next < world->bodies.count && world->bodies.items[next]->id < id) next++;
        const BodyInfo *info = next < world->bodies.count && world->bodies.items[next]->id == id
                                   ? world->bodies.items[next]
                                   : NULL;
        bool differs = layouts != world->own_layouts || !is_as_saved(info, record);
        if (differs) status = read_body(world, layouts, &sources, &record, &staged);
        if (!status) status = staging_add_body(staging, id, differs ? &staged : NULL);
    }
    value_free(&sources);
    return status;
}

typedef ARRAY(Reader) Descriptions;

static Reader read_description(Reader *reader, Descriptions *descriptions) {
    uint32_t number = read_u32(reader);
    if (!number) reader->failed |= !array_push(descriptions, read_section(reader));
    reader->failed |= number > descriptions->count;
    if (reader->failed) return (Reader){.failed = true};
    return descriptions->items[(number ? number : descriptions->count) - 1];
}

static GaitStatus read_next_character(World *world, Reader *reader, const Layouts *layouts,
                                      Descriptions *descriptions, Staging *staging) {
    CharacterId id = read_u32(reader);
    uint64_t generation = read_u64(reader), generation_of_camera = read_u64(reader);
    Value attributes = NIL;
    for (size_t i = 0; i < COUNT_OF(identity_attributes); i++) {
        Value attribute = read_value(reader);
        reader->failed |=
            value_put(&attributes, PATH(identity_attributes[i]), &attribute) != GAIT_OK;
        value_free(&attribute);
    }
    Reader description = read_description(reader, descriptions);
    Archetype *archetype;
    StagedCharacter *staged;
    GaitStatus status =
        reader->failed
            ? GAIT_BAD_DATA
            : archetype_for_encoded(world, description, value_text(value_get(&attributes, "name")),
                                    &archetype);
    if (status) value_free(&attributes);
    if (!status) status = staging_add_character(world, staging, id, archetype, attributes, &staged);
    if (!status) status = read_character(world, staged, layouts, reader);
    if (status) return status;
    staged->character->identity.generation = generation;
    if (staged->character->camera)
        staged->character->camera->identity.generation = generation_of_camera;
    return GAIT_OK;
}

static GaitStatus read_world(World *world, Reader *reader, Staging *staging) {
    Layouts *other;
    const Layouts *layouts = read_layouts(world, reader, &other);
    if (!layouts) return GAIT_BAD_DATA;
    read_record(reader, &layouts->world, &world->names.layers, &staging->state);
    staging->state.attributes = read_value(reader);
    staging->scene_changes = read_value(reader);
    staging->scene_state = read_state(world, reader);
    GaitStatus status = read_bodies(world, reader, layouts, staging);
    Descriptions descriptions = {0};
    for (uint32_t left = read_count(reader); !status && left > 0; left--)
        status = read_next_character(world, reader, layouts, &descriptions, staging);
    memory_free(descriptions.items);
    memory_free(other);
    return status;
}

GaitStatus restore_world(World *world, const OpenSnapshot *snapshot) {
    if (snapshot->kind != SNAPSHOT_WORLD)
        return world_fail(world, GAIT_BAD_DATA,
                          "restore: this is a snapshot of one character, not of a world");
    NameCounts before = count_names(world);
    Reader reader = snapshot->contents;
    Staging staging = {.state = world->state};
    staging.state.clock = STEADY_CLOCK; /* for a snapshot that has none */
    staging.state.attributes = NIL;
    GaitStatus status =
        (snapshot->format == 1 ? read_format_1 : read_world)(world, &reader, &staging);
    if (!status && (reader.failed || reader_left(&reader))) status = GAIT_BAD_DATA;
    if (!status && !array_reserve(&world->crowd.motors, staging.characters.count))
        status = GAIT_NO_MEMORY;
    if (!status) staging_commit(world, &staging);
    staging_free(&staging);
    return status ? refuse(world, before, status) : GAIT_OK;
}

/* Its own description, with what play can change as the snapshot has it. */
static GaitStatus archetype_as_saved(World *world, const Character *character, Reader encoded,
                                     Archetype **out) {
    static const char *const changeable[] = {"abilities", "add_abilities", "remove_abilities",
                                             "items",     "capsules",      "view"};
    static const char *const essential[] = {"base", "movement", "rig", "animator"};
    const Writer *own = &character->archetype->encoded;
    *out = character->archetype;
    if (reader_left(&encoded) == own->bytes.count &&
        memcmp(encoded.next, own->bytes.items, own->bytes.count) == 0)
        return GAIT_OK;
    Value saved = read_value(&encoded), merged;
    GaitStatus status = value_copy(&character->archetype->description, &merged);
    if (encoded.failed) status = GAIT_BAD_DATA;
    for (size_t i = 0; !status && i < COUNT_OF(essential); i++)
        if (!value_equal(value_get(&saved, essential[i]), value_get(&merged, essential[i])))
            status = world_fail(world, GAIT_REFUSED,
                                "restore: the snapshot is of a character of another description");
    for (size_t i = 0; !status && i < COUNT_OF(changeable); i++)
        status = value_put(&merged, PATH(changeable[i]), value_get(&saved, changeable[i]));
    if (!status)
        status =
            archetype_for(world, &merged, value_text(character_attribute(character, "name")), out);
    value_free(&saved);
    value_free(&merged);
    return status;
}

/* Its clock, and all that it has timed, count in ticks. */
static GaitStatus check_tick_rate(World *world, Reader *reader) {
    double rate;
    read_bytes(reader, &rate, sizeof rate);
    if (reader->failed) return GAIT_BAD_DATA;
    if (rate == world->state.tick_rate) return GAIT_OK;
    return world_fail(
        world, GAIT_REFUSED,
        "restore: the snapshot is from a world with a tick rate of %g, and this one has %g", rate,
        world->state.tick_rate);
}

static GaitStatus stage_alone(World *world, Character *character, Reader *reader,
                              StagedCharacter *staged) {
    Layouts *other;
    const Layouts *layouts = read_layouts(world, reader, &other);
    Archetype *archetype;
    GaitStatus status = layouts ? check_tick_rate(world, reader) : GAIT_BAD_DATA;
    if (!status) status = archetype_as_saved(world, character, read_section(reader), &archetype);
    if (!status)
        staged->character = character_create(character->motor.id, (Point){0, 0, 0}, 0, archetype);
    if (!status)
        status =
            staged->character ? read_character(world, staged, layouts, reader) : GAIT_NO_MEMORY;
    memory_free(other);
    for (size_t i = 0; !status && i < COUNT_OF(identity_attributes); i++)
        status = value_put(&staged->character->scripted.attributes, PATH(identity_attributes[i]),
                           character_attribute(character, identity_attributes[i]));
    return status;
}

GaitStatus restore_character(World *world, Character *character, const OpenSnapshot *snapshot) {
    if (snapshot->kind != SNAPSHOT_CHARACTER)
        return world_fail(world, GAIT_BAD_DATA,
                          "restore: this is a snapshot of a world, not of one character");
    NameCounts before = count_names(world);
    Reader reader = snapshot->contents;
    StagedCharacter staged = {0};
    GaitStatus status = stage_alone(world, character, &reader, &staged);
    Value asked = status ? NIL : read_value(&reader);
    if (!status && (reader.failed || reader_left(&reader))) status = GAIT_BAD_DATA;
    if (status) {
        value_free(&asked);
        character_destroy(staged.character);
        return refuse(world, before, status);
    }
    Camera *camera = staged.character->camera;
    if (camera)
        camera->identity.generation = character->camera
                                          ? character->camera->identity.generation
                                          : camera_generation(camera, &character->identity);
    staged.character->scripted.player = character->scripted.player;
    character->scripted.player = NULL;
    world_crowd(world);
    character_take_over(world, character, staged.character);
    character_resume(world, character, staged.state);
    player_apply_control_changes(world, character, &asked);
    value_free(&asked);
    return GAIT_OK;
}
