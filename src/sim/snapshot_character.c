#include "sim/snapshot_character.h"

#include "sim/animation.h"
#include "sim/gravity.h"

#include <stdlib.h>

/* Lists whose indices differ between worlds are stored by name, in alphabetical order, leaving out
 * what is zero. Each entry starts with a byte that is not zero, and a zero ends the list. */
enum { LIST_END, LIST_ENTRY };
enum { LATCHED = 2, HELD = 4, PRESSED = 8, RELEASED = 16 };

typedef struct Layouts {
    Layout motor, params, character, camera, ability;
    AnimationLayouts animation;
} Layouts;

static void write_actions(const World *world, const Character *character, Writer *writer) {
    const Actions *actions = &character->actions;
    const Names *names = &world->names.actions;
    for (size_t i = 0; i < names->sorted.count; i++) {
        int action = names->sorted.items[i];
        uint64_t bit = bit_of(action);
        uint8_t flags = (actions->latched & bit ? LATCHED : 0) | (actions->held & bit ? HELD : 0) |
                        (actions->pressed & bit ? PRESSED : 0) |
                        (actions->released & bit ? RELEASED : 0);
        float values[2] = {numbers_get(&actions->values, action),
                           motion_waiting(world, character, action)};
        if (!flags && values[0] == 0 && values[1] == 0) continue;
        write_u8(writer, LIST_ENTRY | flags);
        write_name(writer, names_text(names, action));
        write_bytes(writer, values, sizeof values);
    }
    write_u8(writer, LIST_END);
}

static void read_actions(World *world, Character *character, Reader *reader) {
    Actions *actions = &character->actions;
    for (uint8_t flags; (flags = read_u8(reader)) != LIST_END;) {
        int action = read_name_index(reader, &world->names.actions);
        float values[2];
        read_bytes(reader, values, sizeof values);
        reader->failed |= !(fabsf(values[0]) <= MAX_ACTION_VALUE);
        if (values[1] != 0)
            reader->failed |= motion_add(world, character, action, values[1]) != GAIT_OK;
        uint64_t bit = bit_of(action);
        reader->failed |= !numbers_set(&actions->values, action, values[0]);
        actions->down |= values[0] != 0 ? bit : 0;
        actions->latched |= flags & LATCHED ? bit : 0;
        actions->held |= flags & HELD ? bit : 0;
        actions->pressed |= flags & PRESSED ? bit : 0;
        actions->released |= flags & RELEASED ? bit : 0;
    }
}

static void write_parameters(const World *world, const Character *character, Writer *writer) {
    const Names *names = &world->names.parameters;
    for (size_t i = 0; i < names->sorted.count; i++) {
        int stored = names->sorted.items[i] - FIRST_STORED_PARAMETER;
        float value = stored >= 0 && character->parameters ? character->parameters[stored] : 0;
        if (value == 0) continue;
        write_u8(writer, LIST_ENTRY);
        write_name(writer, names_text(names, names->sorted.items[i]));
        write_bytes(writer, &value, sizeof value);
    }
    write_u8(writer, LIST_END);
}

static void read_parameters(World *world, Character *character, Reader *reader) {
    while (read_u8(reader) != LIST_END) {
        int index = read_name_index(reader, &world->names.parameters);
        float value;
        read_bytes(reader, &value, sizeof value);
        reader->failed |= index < FIRST_STORED_PARAMETER || !isfinite(value) ||
                          !parameter_set(character, index, value);
    }
}

static void write_abilities(const World *world, const Character *character, Writer *writer) {
    write_u32(writer, (uint32_t)character->abilities.count);
    for (int i = 0; i < character->abilities.count; i++) {
        const Ability *ability = &character->abilities.items[i];
        write_name(writer, names_text(&world->names.abilities, ability->name));
        write_record(writer, ability_state_fields, &world->names.layers, &ability->state);
    }
}

static void read_abilities(World *world, Character *character, const Layout *layout,
                           Reader *reader) {
    uint32_t count = read_count(reader);
    if (count == 0) return;
    Ability *items = count <= MAX_ABILITIES ? calloc(count, sizeof *items) : NULL;
    reader->failed |= !items;
    if (!items) return;
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        items[i] = ability_named(read_name_index(reader, &world->names.abilities));
        read_record(reader, layout, &world->names.layers, &items[i].state);
    }
    abilities_replace(character, items, reader->failed ? 0 : (int)count);
}

static void write_triggers(const Visits *visits, Writer *writer) {
    write_u32(writer, visits ? (uint32_t)visits->inside.count : 0);
    if (visits) write_bytes(writer, visits->inside.items, visits->inside.count * sizeof(BodyId));
}

static void read_triggers(World *world, Character *character, Reader *reader) {
    for (uint32_t left = read_count(reader); left > 0 && !reader->failed; left--)
        reader->failed |= !visits_begin_move(character) ||
                          !array_push(&character->visits->inside, read_u32(reader));
    world->tracks_triggers |= character->visits != NULL;
}

/* Leaves the reader where it was, at the record that the camera shares with its character. */
static void read_camera(World *world, Character *character, const Layout *layout, Reader *reader) {
    Reader ahead = *reader;
    Camera camera = unused_camera;
    read_record(&ahead, layout, &world->names.layers, &camera);
    reader->failed |= ahead.failed;
    if (fields_equal(camera_fields, &camera, &unused_camera)) return;
    reader->failed |= !camera_provide(character);
    if (character->camera) *character->camera = camera;
}

void write_characters(World *world, Writer *writer) {
    size_t count = world_character_count(world);
    write_layout(writer, motor_state_fields);
    write_layout(writer, motor_param_fields);
    write_joint_layout(writer, character_fields, camera_fields);
    write_layout(writer, ability_state_fields);
    write_animation_layouts(writer);
    write_u32(writer, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        const Character *character = world_character_at(world, i);
        write_u32(writer, character->motor.id);
        write_record(writer, motor_state_fields, &world->names.layers, &character->motor);
        write_record(writer, motor_param_fields, &world->names.layers, &character->motor.params);
        write_record(writer, character_fields, &world->names.layers, character);
        write_record(writer, camera_fields, &world->names.layers,
                     character->camera ? character->camera : &unused_camera);
        write_actions(world, character, writer);
        write_parameters(world, character, writer);
        write_abilities(world, character, writer);
        write_animation(character, writer);
        write_history(&character->history, writer);
        write_triggers(character->visits, writer);
    }
}

static void read_character(World *world, Character *character, const Layouts *layouts,
                           Reader *reader) {
    CharacterId id = character->motor.id;
    read_record(reader, &layouts->motor, &world->names.layers, &character->motor);
    read_record(reader, &layouts->params, &world->names.layers, &character->motor.params);
    read_camera(world, character, &layouts->camera, reader);
    read_record(reader, &layouts->character, &world->names.layers, character);
    if (reader->failed) return;
    reader->failed = character->motor.id != id || !motor_restored(&character->motor);
    read_actions(world, character, reader);
    read_parameters(world, character, reader);
    read_abilities(world, character, &layouts->ability, reader);
    read_animation(world, character, &layouts->animation, reader);
    reader->failed |= !gravity_is_valid(character);
    read_history(&character->history, reader);
    read_triggers(world, character, reader);
}

GaitStatus read_characters(World *world, Reader *reader) {
    Layouts layouts;
    read_layout(reader, motor_state_fields, &layouts.motor);
    read_layout(reader, motor_param_fields, &layouts.params);
    Reader again = *reader;
    read_layout(&again, camera_fields, &layouts.camera);
    read_layout(reader, character_fields, &layouts.character);
    read_layout(reader, ability_state_fields, &layouts.ability);
    read_animation_layouts(reader, &layouts.animation);
    MotorShape shape = motor_upright_shape(DEFAULT_RADIUS, DEFAULT_HEIGHT);
    CharacterId previous = 0;
    for (uint32_t left = read_count(reader); left > 0; left--) {
        CharacterId id = read_u32(reader);
        if (id <= previous || id > world->last_character) return GAIT_BAD_DATA;
        Character *character = character_create(id, (Point){0, 0, 0}, 0, &shape);
        if (!character || !array_push(&world->crowd.motors, &character->motor)) {
            character_destroy(character);
            return GAIT_NO_MEMORY;
        }
        read_character(world, character, &layouts, reader);
        if (reader->failed) return GAIT_BAD_DATA;
        previous = id;
    }
    return GAIT_OK;
}
