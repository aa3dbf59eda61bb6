#include "world/objects/items.h"

#include "world/state/events.h"

Value character_items(const Character *character) {
    return gait_table(value_table(value_get(&character->archetype->parts, "items")));
}

const Value *character_item(const Character *character, int64_t slot) {
    const Value *first = &NIL, wanted = gait_integer(slot);
    FOR_EACH_ITEM(item, value_get(&character->archetype->parts, "items")) {
        const char *name = value_text(value_get(item, "name"));
        if (!name || !value_equal(value_get(item, "slot"), &wanted)) continue;
        if (value_equal(value_get(character_attribute(character, "equipped"), name), &wanted))
            return item;
        if (first == &NIL) first = item;
    }
    return first;
}

/* Forgets what was chosen for a slot before. */
static void unequip(Value *attributes, const Value *slot) {
    FOR_EACH_ENTRY(entry, value_get(attributes, "equipped")) {
        if (!value_text(&entry->key) || !value_equal(&entry->value, slot)) continue;
        value_put(attributes, PATH("equipped", entry->key.string.text), &NIL);
        return;
    }
}

GaitStatus character_equip(World *world, Character *character, const char *name) {
    Suggestion suggestion = {.word = name};
    FOR_EACH_ITEM(item, value_get(&character->archetype->parts, "items")) {
        const Value *own = value_get(item, "name"), *slot = value_get(item, "slot");
        if (own->type == GAIT_TYPE_STRING) suggestion_consider(&suggestion, own->string.text);
        if (!value_is_text(own, name) || slot->type != GAIT_TYPE_INTEGER) continue;
        if (character_item(character, slot->integer) == item) return GAIT_OK;
        unequip(&character->scripted.attributes, slot);
        event_send(world, character, EVENT_EQUIPPED, *own, *slot);
        return value_put(&character->scripted.attributes, PATH("equipped", name), slot);
    }
    return world_fail_unknown(world, "item", &suggestion);
}
