#include "navigation/links/description.h"

#include <xxhash.h>

/* Characters that differ only in these share their links. */
static const char *const unrelated_keys[] = {"color", "input_map", "view"};

static bool is_follower(const Instance *instance) {
    const Value *callbacks = value_get(&instance_script(instance)->source, "callbacks");
    return !value_is_nil(value_get(callbacks, "prove_link"));
}

bool character_can_cross_links(const Character *character) {
    for (size_t i = 0; i < (size_t)character->abilities.count; i++)
        if (is_follower(&character->abilities.items[i].instance)) return true;
    return false;
}

/* A place or an object is an errand, and a copy could not be given it. */
static bool is_errand(const Field *field) {
    switch (field->type) {
    case FIELD_VEC:
    case FIELD_POINT:
    case FIELD_POINTS:
    case FIELD_SPLINE:
    case FIELD_CHARACTER:
    case FIELD_BODY:
    case FIELD_TARGET: return true;
    default: return false;
    }
}

/* `name` is NULL but for an ability. */
static GaitStatus put_assigned(Value *out, const char *group, const char *name,
                               const Instance *instance) {
    GaitStatus status = GAIT_OK;
    FOR_EACH_ENTRY(entry, value_get(&instance->changes, "assigned")) {
        const char *key = value_text(&entry->key);
        const Field *field = script_field(instance_script(instance), key);
        if (status || !field || is_errand(field) || !field_fits(field, &entry->value)) continue;
        status = value_put(out, name ? PATH(group, name, key) : PATH(group, key), &entry->value);
    }
    return status;
}

static GaitStatus put_scripts(Value *out, const Character *character) {
    const Instance *movement = character->movement.current;
    GaitStatus status = put_assigned(out, "motor", NULL, &character->scripted.motor);
    if (!status && movement) {
        Value key = gait_string(instance_script(movement)->key);
        status = value_put(out, PATH("movement"), &key);
        if (!status) status = put_assigned(out, "movement_values", NULL, movement);
    }
    for (size_t i = 0; !status && i < (size_t)character->abilities.count; i++) {
        const Instance *instance = &character->abilities.items[i].instance;
        /* What the follower is given is this trip's, such as its pace. */
        if (!is_follower(instance))
            status = put_assigned(out, "abilities", instance->preset->name, instance);
    }
    return status;
}

static GaitStatus put_all(const World *world, Character *character, Value *out) {
    const Value *name = character_attribute(character, "name");
    Value gravity = gait_number(world->state.gravity),
          tick_rate = gait_number(world->state.tick_rate);
    GaitStatus status = value_put(out, PATH("spec"), &character->archetype->description);
    for (size_t i = 0; !status && i < COUNT_OF(unrelated_keys); i++)
        status = value_put(out, PATH("spec", unrelated_keys[i]), &NIL);
    if (!status && value_text(name) && !value_is_nil(value_get(&world->scopes, value_text(name))))
        status = value_put(out, PATH("name"), name);
    if (!status) status = value_put(out, PATH("gravity"), &gravity);
    if (!status) status = value_put(out, PATH("tick_rate"), &tick_rate);
    if (!status) status = value_put(out, PATH("states"), character_attribute(character, "states"));
    return status ? status : put_scripts(out, character);
}

GaitStatus link_description(const World *world, Character *character, Value *out, uint64_t *hash) {
    Writer writer = {0};
    *out = NIL;
    GaitStatus status = put_all(world, character, out);
    write_value(&writer, out);
    if (writer.failed) status = GAIT_NO_MEMORY;
    if (status)
        value_free(out);
    else
        *hash = XXH3_64bits(writer.bytes.items, writer.bytes.count);
    memory_free(writer.bytes.items);
    return status;
}
