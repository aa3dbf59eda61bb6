#include "world/snapshot/format_1.h"

#include "world/characters/animator_parameters.h"
#include "world/scripts/archetypes.h"
#include "world/snapshot/lists.h"

#include <xxhash.h>

typedef struct OldLayouts {
    Layouts same;
    Layout params; /* the motor's, which were state in a world with no scripts */
} OldLayouts;

static Value copy_of(const Value *value, Reader *reader) {
    Value copy;
    reader->failed |= value_copy(value, &copy) != GAIT_OK;
    return copy;
}

static Reader state_in(const World *world, const Value *migrated, Reader *reader) {
    const Value *bytes = value_get(migrated, "state");
    Reader state = reader_of(value_text(bytes), value_text(bytes) ? bytes->string.length : 0);
    reader->failed |= !state_is_valid(world, state);
    return state;
}

/* What the library has for the nth of a list, if that has the same id. With no scripts, it is nil.
 */
static const Value *migrated_at(const Staging *staging, const char *list, size_t index, uint32_t id,
                                Reader *reader) {
    GaitTable rows = value_table(value_get(&staging->migrated, list));
    if (value_is_nil(&staging->migrated)) return &NIL;
    reader->failed |=
        index >= rows.length || gait_value_number(*value_get(&rows.items[index], "id")) != id;
    return reader->failed ? &NIL : &rows.items[index];
}

static uint64_t generation_in(const Value *migrated) {
    const Value *generation = value_get(migrated, "generation");
    return generation->type == GAIT_TYPE_INTEGER ? (uint64_t)generation->integer : 0;
}

static GaitStatus read_bodies(World *world, Reader *reader, Layout *layout, Staging *staging) {
    GaitStatus status = GAIT_OK;
    read_layout(reader, body_fields, layout);
    for (uint32_t i = 0, count = read_count(reader); !status && i < count; i++) {
        StagedBody staged = {0};
        status = read_shape(world, layout, value_get(&staging->migrated, "sources"), reader,
                            &staged.body);
        if (status) return status;
        const Value *migrated = migrated_at(staging, "bodies", i, staged.body.id, reader);
        staged.generation = generation_in(migrated);
        staged.attributes = copy_of(value_get(migrated, "attributes"), reader);
        reader->failed |= !body_attributes_are_valid(&staged.attributes);
        status = staging_add_body(staging, staged.body.id, &staged);
    }
    return status;
}

/* From { current, instances = { [key] = changes or false } }. */
static GaitStatus take_selector(World *world, Character *character, Kind kind,
                                const Value *migrated, Reader *reader) {
    Selector *selector = character_selector(character, kind);
    FOR_EACH_ENTRY(entry, value_get(migrated, "instances")) {
        const char *key = value_text(&entry->key);
        Instance *instance;
        GaitStatus status =
            key ? stage_mode(world, character, kind, key, &instance) : GAIT_BAD_DATA;
        if (status) return status;
        if (value_is_true(&entry->value))
            instance_take_changes(instance, copy_of(&entry->value, reader));
        if (value_is_text(value_get(migrated, "current"), key)) selector->current = instance;
        if (value_is_text(value_get(&character->archetype->parts, kind_names[kind]), key))
            selector->planned = instance;
    }
    return GAIT_OK;
}

/* It shared a record with its character, so the reader is left where it was. */
static GaitStatus read_camera(World *world, Character *character, const Layout *layout,
                              const Value *migrated, Reader *reader) {
    if (value_is_nil(migrated)) return GAIT_OK;
    Camera *camera = character->camera = camera_create();
    if (!camera) return GAIT_NO_MEMORY;
    Reader ahead = *reader;
    read_record(&ahead, layout, &world->names.layers, camera);
    reader->failed |= ahead.failed || !fields_store(camera_fields, value_get(migrated, "fields"),
                                                    &world->names.fields, camera);
    FOR_EACH_ITEM(saved, value_get(migrated, "pulses")) {
        CameraImpulse impulse = {.seconds = 1};
        reader->failed |= !fields_store(camera_impulse_fields, saved, NULL, &impulse) ||
                          !array_push(&camera->impulses, impulse);
    }
    camera->identity.generation = camera_generation(camera, &character->identity);
    camera->attributes = copy_of(value_get(migrated, "attributes"), reader);
    return take_selector(world, character, KIND_VIEW, value_get(migrated, "view"), reader);
}

static void read_abilities(World *world, Character *character, const Layout *layout,
                           const Value *migrated, Reader *reader) {
    for (uint32_t left = read_count(reader); left > 0 && !reader->failed; left--) {
        char name[MAX_NAME_LENGTH + 1];
        AbilityState state = unused_ability;
        read_name(reader, name);
        read_record(reader, layout, &world->names.layers, &state);
        Ability *ability =
            abilities_find(&character->abilities, names_find(&world->names.abilities, name));
        if (!ability) continue;
        ability->state = state;
        instance_take_changes(&ability->instance, copy_of(value_get(migrated, name), reader));
    }
}

/* With no scripts, what a host had set was saved as the motor had it. */
static void assign_settings(Character *character, const MotorParams *params, Reader *reader) {
    Settings saved = {.motor = {*params, character->wanted_radius, character->wanted_height}};
    Settings usual = settings_default(KIND_MOTOR);
    FieldTable tables[KIND_TABLES];
    kind_fields(KIND_MOTOR, tables);
    for (int i = 0; i < KIND_TABLES; i++) {
        FOR_EACH_FIELD(field, tables[i]) {
            if (field->fixed || records_equal((FieldTable){field, 1}, &saved, &usual)) continue;
            Value value = field_load(field, &saved);
            reader->failed |= value_put(&character->scripted.motor.changes,
                                        PATH("assigned", field->name), &value) != GAIT_OK;
        }
    }
}

static GaitStatus read_old_character(World *world, StagedCharacter *staged,
                                     const OldLayouts *layouts, const Value *migrated,
                                     Reader *reader) {
    Character *character = staged->character;
    MotorParams params = motor_default_params();
    character->identity.generation = generation_in(migrated);
    read_record(reader, &layouts->same.motor, &world->names.layers, &character->motor);
    read_record(reader, &layouts->params, &world->names.layers, &params);
    GaitStatus status =
        read_camera(world, character, &layouts->same.camera, value_get(migrated, "camera"), reader);
    read_record(reader, &layouts->same.character, &world->names.layers, character);
    read_inputs(world, character, reader);
    read_abilities(world, character, &layouts->same.ability, value_get(migrated, "abilities"),
                   reader);
    read_progress(world, character, &layouts->same, reader);
    instance_take_changes(&character->scripted.motor,
                          copy_of(value_get(migrated, "motor"), reader));
    if (value_is_nil(migrated)) assign_settings(character, &params, reader);
    if (!status)
        status =
            take_selector(world, character, KIND_MOVEMENT, value_get(migrated, "movement"), reader);
    staged->state = state_in(world, migrated, reader);
    return status || (!reader->failed && character_is_valid(character)) ? status : GAIT_BAD_DATA;
}

/* The world knew which of the animator's parameters had been set, and whether to booleans. */
static void take_given_parameters(World *world, Character *character, const Value *given) {
    FOR_EACH_ENTRY(entry, given) {
        const char *name = value_text(&entry->key);
        int index = name ? names_add(&world->names.parameters, name) : NO_NAME;
        if (index >= FIRST_STORED_PARAMETER)
            parameter_mark_set(world, character, index, value_is_true(&entry->value));
    }
}

static GaitStatus read_characters(World *world, Reader *reader, OldLayouts *layouts,
                                  Staging *staging) {
    read_layout(reader, motor_state_fields, &layouts->same.motor);
    read_layout(reader, motor_param_fields, &layouts->params);
    Reader again = *reader;
    read_layout(&again, camera_fields, &layouts->same.camera);
    read_layout(reader, character_fields, &layouts->same.character);
    read_layout(reader, ability_state_fields, &layouts->same.ability);
    read_layout(reader, playing_state_fields, &layouts->same.play);
    read_layout(reader, input_playback_fields, &layouts->same.input);
    GaitStatus status = GAIT_OK;
    for (uint32_t i = 0, count = read_count(reader); !status && i < count; i++) {
        CharacterId id = read_u32(reader);
        const Value *migrated = migrated_at(staging, "characters", i, id, reader),
                    *attributes = value_get(migrated, "attributes");
        Archetype *archetype;
        StagedCharacter *staged;
        status = archetype_for(world, value_get(migrated, "description"),
                               value_text(value_get(attributes, "name")), &archetype);
        if (!status)
            status = staging_add_character(world, staging, id, archetype,
                                           copy_of(attributes, reader), &staged);
        if (status) return status;
        /* All had the world's clock and its generator. */
        staged->character->tick = staging->state.tick;
        staged->character->random = XXH3_64bits_withSeed(&id, sizeof id, staging->state.random);
        take_given_parameters(world, staged->character,
                              value_get(&staging->migrated, "parameters"));
        status = read_old_character(world, staged, layouts, migrated, reader);
    }
    return status;
}

GaitStatus read_format_1(World *world, Reader *reader, Staging *staging) {
    Reader scripts = read_section(reader);
    Value bytes = value_of_bytes((const char *)scripts.next, reader_left(&scripts));
    GaitStatus status = bytes.string.length
                            ? world_request(world, "migrate", &bytes, 1, &staging->migrated)
                            : GAIT_OK;
    OldLayouts *layouts = status ? NULL : memory_calloc(1, sizeof *layouts);
    if (!layouts) return status ? status : GAIT_NO_MEMORY;
    const Value *migrated = &staging->migrated, *scene = value_get(migrated, "scene");
    read_layout(reader, world_fields, &layouts->same.world);
    read_record(reader, &layouts->same.world, &world->names.layers, &staging->state);
    staging->state.attributes = copy_of(value_get(migrated, "attributes"), reader);
    staging->scene_changes = copy_of(value_get(scene, "changes"), reader);
    staging->scene_state = state_in(world, scene, reader);
    status = read_bodies(world, reader, &layouts->same.body, staging);
    if (!status) status = read_characters(world, reader, layouts, staging);
    memory_free(layouts);
    reader->failed |=
        !value_is_nil(migrated) &&
        (value_table(value_get(migrated, "bodies")).length != staging->body_ids.count ||
         value_table(value_get(migrated, "characters")).length != staging->characters.count);
    return status;
}
