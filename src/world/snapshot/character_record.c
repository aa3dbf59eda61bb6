#include "world/snapshot/character_record.h"

#include "world/abilities/gravity.h"
#include "world/scripts/archetypes.h"
#include "world/snapshot/agent_record.h"
#include "world/snapshot/lists.h"
#include "world/snapshot/ragdoll_record.h"
#include "world/snapshot/targets_record.h"

enum { IS_CURRENT = 2, IS_PLANNED = 4 };

static const char *const saved_attributes[] = {"states", "equipped"};

GaitStatus write_state(World *world, Character *character, bool lenient, Writer *writer) {
    size_t start = write_section_begin(writer);
    GaitStatus status =
        world->hooks ? world->hooks->save_state(world, character, writer, lenient) : GAIT_OK;
    write_section_end(writer, start);
    return status;
}

bool state_is_valid(const World *world, Reader state) {
    if (!reader_left(&state)) return true;
    skip_value(&state);
    return world->hooks && !state.failed && !reader_left(&state);
}

Reader read_state(const World *world, Reader *reader) {
    Reader state = read_section(reader);
    reader->failed |= !state_is_valid(world, state);
    return state;
}

static void write_selector(const Selector *selector, Writer *writer) {
    FOR_EACH_MODE(choice, selector) {
        const Instance *instance = &choice->instance;
        write_u8(writer, LIST_ENTRY | (instance == selector->current ? IS_CURRENT : 0) |
                             (instance == selector->planned ? IS_PLANNED : 0));
        write_name(writer, instance_script(instance)->key);
        write_value(writer, &instance->changes);
    }
    write_u8(writer, LIST_END);
}

/* A quick look that is never wrong when it says yes. */
static bool was_ever_toggled(const Ability *ability) { return ability->state.toggled_at != NEVER; }

static void write_abilities(const World *world, const AbilityList *list, Writer *writer) {
    for (const Ability *ability = list->items; ability && ability < list->items + list->count;
         ability++) {
        if (!was_ever_toggled(ability) && value_is_nil(&ability->instance.changes) &&
            records_equal(ability_state_fields, &ability->state, &unused_ability))
            continue;
        write_u8(writer, LIST_ENTRY);
        write_name(writer, ability_name(ability));
        write_record(writer, ability_state_fields, &world->names.layers, &ability->state);
        write_value(writer, &ability->instance.changes);
    }
    write_u8(writer, LIST_END);
}

static void write_camera(const World *world, const Camera *camera, Writer *writer) {
    write_u8(writer, camera != NULL);
    if (!camera) return;
    write_record(writer, camera_fields, &world->names.layers, camera);
    write_u8(writer, (uint8_t)camera->impulses.count);
    for (size_t i = 0; i < camera->impulses.count; i++)
        write_record(writer, camera_impulse_fields, NULL, &camera->impulses.items[i]);
    write_value(writer, &camera->attributes);
    write_selector(&camera->view, writer);
}

GaitStatus write_character(World *world, Character *character, bool lenient, Writer *writer) {
    writer->own = character->motor.id;
    write_record(writer, motor_state_fields, &world->names.layers, &character->motor);
    write_record(writer, character_fields, &world->names.layers, character);
    write_inputs(world, character, writer);
    write_progress(character, writer);
    write_targets(character, writer);
    for (size_t i = 0; i < COUNT_OF(saved_attributes); i++)
        write_value(writer, character_attribute(character, saved_attributes[i]));
    write_value(writer, &character->scripted.motor.changes);
    write_selector(&character->movement, writer);
    write_abilities(world, &character->abilities, writer);
    write_camera(world, character->camera, writer);
    write_ragdoll(character, writer);
    write_agent(character, writer);
    writer->own = 0;
    return write_state(world, character, lenient, writer);
}

void instance_take_changes(Instance *instance, Value changes) {
    Value version = gait_integer(instance_script(instance)->version);
    if (!value_equal(value_get(&changes, "suspended"), &version))
        value_put(&changes, PATH("suspended"), &NIL);
    value_free(&instance->changes);
    instance->changes = changes;
}

GaitStatus stage_mode(World *world, Character *character, Kind kind, const char *key,
                      Instance **out) {
    Selector *selector = character_selector(character, kind);
    const Preset *preset;
    GaitStatus status = selector_find(selector, key)
                            ? GAIT_BAD_DATA
                            : archetype_load_mode(world, character->archetype, kind, key, &preset);
    if (status) return status;
    *out = selector_add(selector, preset);
    return *out ? GAIT_OK : GAIT_NO_MEMORY;
}

static GaitStatus read_selector(World *world, Character *character, Kind kind, Reader *reader) {
    Selector *selector = character_selector(character, kind);
    for (uint8_t flags; (flags = read_u8(reader)) != LIST_END;) {
        char key[MAX_NAME_LENGTH + 1];
        Instance *instance;
        read_name(reader, key);
        GaitStatus status =
            reader->failed ? GAIT_BAD_DATA : stage_mode(world, character, kind, key, &instance);
        if (status) return status;
        instance_take_changes(instance, read_value(reader));
        if (flags & IS_CURRENT) selector->current = instance;
        if (flags & IS_PLANNED) selector->planned = instance;
    }
    return GAIT_OK;
}

/* One that its character file no longer lists is skipped. */
static void read_abilities(World *world, AbilityList *list, const Layout *layout, Reader *reader) {
    while (read_u8(reader) != LIST_END) {
        char name[MAX_NAME_LENGTH + 1];
        AbilityState state = unused_ability;
        read_name(reader, name);
        read_record(reader, layout, &world->names.layers, &state);
        Value changes = read_value(reader);
        Ability *ability = abilities_find(list, names_find(&world->names.abilities, name));
        if (ability) {
            ability->state = state;
            instance_take_changes(&ability->instance, changes);
        } else {
            value_free(&changes);
        }
    }
}

static GaitStatus read_camera(World *world, Character *character, const Layouts *layouts,
                              Reader *reader) {
    if (!read_u8(reader)) return GAIT_OK;
    Camera *camera = character->camera = camera_create();
    if (!camera) return GAIT_NO_MEMORY;
    read_record(reader, &layouts->camera, &world->names.layers, camera);
    for (uint8_t left = read_u8(reader); left > 0 && !reader->failed; left--) {
        CameraImpulse impulse = {.seconds = 1};
        read_record(reader, &layouts->impulse, &world->names.layers, &impulse);
        reader->failed |= !array_push(&camera->impulses, impulse);
    }
    camera->attributes = read_value(reader);
    return read_selector(world, character, KIND_VIEW, reader);
}

bool character_is_valid(Character *character) {
    const Camera *camera = character->camera;
    bool has_view = value_text(value_get(&character->archetype->parts, "view")) != NULL;
    return motor_restored(&character->motor) && gravity_is_valid(character) &&
           (camera
                ? has_view && camera->view.current && camera->impulses.count <= MAX_CAMERA_IMPULSES
                : !has_view);
}

GaitStatus read_character(World *world, StagedCharacter *staged, const Layouts *layouts,
                          Reader *reader) {
    Character *character = staged->character;
    reader->own = character->motor.id;
    read_record(reader, &layouts->motor, &world->names.layers, &character->motor);
    read_record(reader, &layouts->character, &world->names.layers, character);
    read_inputs(world, character, reader);
    read_progress(world, character, layouts, reader);
    read_targets(world, character, layouts, reader);
    for (size_t i = 0; i < COUNT_OF(saved_attributes); i++) {
        Value attribute = read_value(reader);
        reader->failed |= value_put(&character->scripted.attributes, PATH(saved_attributes[i]),
                                    &attribute) != GAIT_OK;
        value_free(&attribute);
    }
    instance_take_changes(&character->scripted.motor, read_value(reader));
    GaitStatus status = read_selector(world, character, KIND_MOVEMENT, reader);
    if (!status) read_abilities(world, &character->abilities, &layouts->ability, reader);
    if (!status) status = read_camera(world, character, layouts, reader);
    if (!status) status = read_ragdoll(world, character, layouts, reader);
    if (!status) status = read_agent(character, layouts, reader);
    reader->own = 0;
    if (status) return status;
    staged->state = read_state(world, reader);
    return !reader->failed && character_is_valid(character) ? GAIT_OK : GAIT_BAD_DATA;
}
