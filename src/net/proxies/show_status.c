#include "proxies/show_status.h"

#include "proxies/bits.h"
#include "proxies/messages.h"
#include "world/beams/beams.h"
#include "world/parameters/effects.h"
#include "world/state/events.h"

typedef struct Status {
    Value shared, states, equipped;
    const Phase *phases[MAX_ABILITIES];
    Value beams[MAX_ABILITIES];
} Status;

/* Of a list that ends with a zero: the next index, from 1, which is above the one before. */
static size_t next_index(Reader *reader, size_t before, size_t count) {
    uint64_t index = read_small(reader);
    reader->failed |= index > count || (index && index <= before);
    return reader->failed ? 0 : (size_t)index;
}

static void read_shared(const Character *character, Reader *reader, Value *shared) {
    GaitTable declared = value_table(value_get(&character->archetype->parts, "shared"));
    for (size_t index = 0; (index = next_index(reader, index, declared.count));) {
        const char *name = value_text(&declared.entries[index - 1].key);
        Value value = read_value(reader);
        reader->failed |= !name || value_put(shared, PATH(name), &value);
        value_free(&value);
    }
}

static void read_abilities(const AbilityList *list, Reader *reader, Status *status) {
    for (size_t index = 0; (index = next_index(reader, index, (size_t)list->count));) {
        Phases phases = instance_script(&list->items[index - 1].instance)->phases;
        size_t phase = next_index(reader, 0, phases.count);
        status->phases[index - 1] = phase ? &phases.items[phase - 1] : NULL;
        status->beams[index - 1] = read_value(reader);
        reader->failed |= value_table(&status->beams[index - 1]).length > MAX_ABILITY_BEAMS;
    }
}

static void set_ability(World *world, Character *character, Instance *instance, const Phase *phase,
                        const Value *beams) {
    Value *changes = &instance->changes;
    if (!phase) {
        value_put(changes, PATH("phase"), &NIL);
    } else if (phase != instance_phase(instance)) {
        Value name = gait_string(phase->name), since = gait_number(character_now(character));
        world_defer_failure(world, value_put(changes, PATH("phase", "name"), &name));
        world_defer_failure(world, value_put(changes, PATH("phase", "since"), &since));
        const char *ability = names_text(&world->names.abilities, instance->preset->ability);
        event_send(world, character, EVENT_ABILITY_PHASE, gait_string(ability), name);
    }
    world_defer_failure(world, value_put(changes, PATH("overrides", "beams"), beams));
}

static GaitStatus commit_status(World *world, Character *character, const Status *status) {
    Value *attributes = &character->scripted.attributes;
    world->revision += !value_equal(&status->equipped, value_get(attributes, "equipped"));
    world_defer_failure(world, value_put(attributes, PATH("states"), &status->states));
    world_defer_failure(world, value_put(attributes, PATH("equipped"), &status->equipped));
    states_refresh(world, character);
    for (int i = 0; i < character->abilities.count; i++)
        set_ability(world, character, &character->abilities.items[i].instance, status->phases[i],
                    &status->beams[i]);
    if (value_is_nil(&status->shared) && !character->scripted.shared) return GAIT_OK;
    Value arguments[] = {gait_character(character->motor.id), status->shared};
    return world_request(world, "show_shared", arguments, COUNT_OF(arguments), NULL);
}

GaitStatus show_status(World *world, Character *character, Reader reader) {
    Status status = {0};
    uint8_t parts = read_u8(&reader);
    if (parts & STATUS_SHARED) read_shared(character, &reader, &status.shared);
    if (parts & STATUS_STATES) status.states = read_value(&reader);
    if (parts & STATUS_EQUIPPED) status.equipped = read_value(&reader);
    if (parts & STATUS_ABILITIES) read_abilities(&character->abilities, &reader, &status);
    GaitStatus result = reader.failed || reader_left(&reader)
                            ? GAIT_BAD_DATA
                            : commit_status(world, character, &status);
    value_free(&status.shared);
    value_free(&status.states);
    value_free(&status.equipped);
    for (int i = 0; i < character->abilities.count; i++) value_free(&status.beams[i]);
    return result;
}
