#include "proxies/make_character.h"

#include "world/objects/characters.h"
#include "world/objects/name_lookup.h"
#include "world/scripts/archetypes.h"
#include "world/snapshot/staging.h"

typedef struct CharacterRecord {
    uint64_t generation;
    Value attributes, description;
} CharacterRecord;

static const char *name_in(const Value *attributes) {
    return value_text(value_get(attributes, "name"));
}

static bool read_record_of_character(Reader *reader, CharacterRecord *record) {
    static const char *const keys[] = {"name", "setup_key"};
    record->generation = read_u64(reader);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Value text = read_value(reader);
        reader->failed |= (!value_text(&text) && !value_is_nil(&text)) ||
                          value_put(&record->attributes, PATH(keys[i]), &text);
        value_free(&text);
    }
    record->description = read_value(reader);
    return !reader->failed && !reader_left(reader) && record->description.type == GAIT_TYPE_TABLE;
}

static bool has_too_many_rigs(const World *world) {
    const Model *models[MAX_PROXY_RIGS + 1];
    size_t count = 0;
    for (size_t i = 0; count <= MAX_PROXY_RIGS && i < world->archetypes.count; i++) {
        const Model *model = world->archetypes.items[i]->model;
        size_t known = 0;
        while (known < count && models[known] != model) known++;
        if (model && known == count) models[count++] = model;
    }
    return count > MAX_PROXY_RIGS;
}

/* With no camera and no input map. */
static GaitStatus proxy_archetype(World *world, const CharacterRecord *record, Archetype **out) {
    const char *name = name_in(&record->attributes);
    const Value none = gait_boolean(false);
    Value description;
    size_t archetypes = world->archetypes.count;
    GaitStatus status = value_copy(&record->description, &description);
    if (!status) status = value_put(&description, PATH("view"), &NIL);
    if (!status) status = archetype_for(world, &description, name, out);
    if (!status && !value_is_nil((*out)->input_map)) {
        status = value_put(&description, PATH("input_map"), &none);
        if (!status) status = archetype_for(world, &description, name, out);
    }
    value_free(&description);
    if (world->archetypes.count == archetypes) return status;
    /* Or those that fall out of use could pile up to twice as many as are in use. */
    world->archetypes_before_collection = 0;
    if (!status && has_too_many_rigs(world))
        return world_fail(world, GAIT_TOO_LARGE, "the server uses over %d rigs", MAX_PROXY_RIGS);
    return status;
}

/* As a restore makes one, which calls no script. */
static GaitStatus stage(World *world, CharacterId id, CharacterRecord *record,
                        const Character *live, Character **out) {
    Archetype *archetype;
    GaitStatus status = proxy_archetype(world, record, &archetype);
    if (status) return status;
    Character *character = *out = character_create(id, live ? live->motor.position : (Point){0},
                                                   live ? live->motor.yaw : 0, archetype);
    if (!character) return GAIT_NO_MEMORY;
    character->identity.generation = record->generation;
    const char *movement = value_text(value_get(&archetype->parts, "movement"));
    if (movement)
        status =
            stage_mode(world, character, KIND_MOVEMENT, movement, &character->movement.current);
    character->movement.planned = character->movement.current;
    if (!status) status = value_copy(&record->attributes, &character->scripted.attributes);
    if (!status && !array_reserve(&world->crowd.motors, world->crowd.motors.count + 1))
        status = GAIT_NO_MEMORY;
    if (status) character_destroy(character);
    return status;
}

static void insert(World *world, Character *character) {
    Crowd *crowd = world_crowd(world);
    CharacterId id = character->motor.id;
    size_t index = crowd_index(crowd, id);
    Motor **place = crowd->motors.items + index;
    memmove(place + 1, place, (crowd->motors.count++ - index) * sizeof(Motor *));
    *place = &character->motor;
    crowd_changed(crowd);
    name_lookup_add(world, gait_character(id), name_in(&character->scripted.attributes));
    if (world->hooks) world->hooks->restore_handle(world, gait_character(id), &character->identity);
    if (id > world->state.last_character) world->state.last_character = id;
    world->revision++;
}

/* It keeps what is on show, so that nothing jumps. */
static void take_over(World *world, Character *live, Character *staged) {
    characters_remove(&world->players, live);
    staged->tick = live->tick;
    staged->clock = live->clock;
    staged->teleport_count = live->teleport_count;
    staged->animation = live->animation;
    live->animation = NULL;
    world_crowd(world);
    character_take_over(world, live, staged);
}

static bool is_same(const Character *live, const CharacterRecord *record) {
    return live->identity.generation == record->generation &&
           value_equal(character_attribute(live, "name"), value_get(&record->attributes, "name"));
}

static GaitStatus make(World *world, CharacterId id, CharacterRecord *record, bool is_own,
                       bool keeps_state) {
    Character *live = world_find_character(world, id), *staged;
    if (live && keeps_state && is_same(live, record)) return GAIT_OK;
    Archetype *own = NULL;
    GaitStatus status =
        is_own ? archetype_for(world, &record->description, name_in(&record->attributes), &own)
               : GAIT_OK;
    if (!status && own) status = character_prepare(world, NULL, own);
    if (!status) status = stage(world, id, record, live, &staged);
    if (status) return status;
    if (live && is_same(live, record)) {
        take_over(world, live, staged);
    } else {
        if (live) character_discard(world, live);
        insert(world, live = staged);
    }
    character_resume(world, live, (Reader){0});
    if (own) character_apply_archetype(world, live, own);
    return GAIT_OK;
}

GaitStatus make_character(World *world, CharacterId id, Reader reader, bool is_own,
                          bool keeps_state) {
    if (reader_left(&reader) > MAX_CHARACTER_RECORD_BYTES)
        return world_fail(world, GAIT_TOO_LARGE, "its description is over %d KB",
                          MAX_CHARACTER_RECORD_BYTES >> 10);
    CharacterRecord record = {0};
    GaitStatus status = read_record_of_character(&reader, &record)
                            ? make(world, id, &record, is_own, keeps_state)
                            : GAIT_BAD_DATA;
    value_free(&record.attributes);
    value_free(&record.description);
    return status;
}
