#include "world/definitions/archetype.h"

#include <xxhash.h>

Archetype *archetype_create(Value description) {
    Archetype *archetype = memory_calloc(1, sizeof *archetype);
    if (!archetype) {
        value_free(&description);
        return NULL;
    }
    archetype->description = description;
    write_value(&archetype->encoded, &description);
    archetype->hash = XXH3_64bits(archetype->encoded.bytes.items, archetype->encoded.bytes.count);
    if (!archetype->encoded.failed) return archetype;
    archetype_destroy(archetype);
    return NULL;
}

void archetype_destroy(Archetype *archetype) {
    for (size_t i = 0; i < archetype->owned.count; i++) {
        preset_free(archetype->owned.items[i]);
        memory_free(archetype->owned.items[i]);
    }
    memory_free((Field *)archetype->shared_fields.fields);
    memory_free(archetype->owned.items);
    memory_free(archetype->abilities.items);
    memory_free(archetype->modes.items);
    memory_free(archetype->encoded.bytes.items);
    value_free(&archetype->description);
    value_free(&archetype->parts);
    memory_free(archetype);
}

GaitStatus archetype_add_preset(Archetype *archetype, Script *script, Value source,
                                NameTables *names, Text *error) {
    Preset *preset = &script->preset;
    if (!value_is_nil(&source)) {
        preset = memory_alloc(sizeof *preset);
        if (!preset || !array_push(&archetype->owned, preset)) {
            memory_free(preset);
            value_free(&source);
            return GAIT_NO_MEMORY;
        }
        GaitStatus status = preset_init(preset, script, source, names, error);
        if (status) return status;
    }
    if (script->kind == KIND_MOTOR) {
        archetype->motor = preset;
        return GAIT_OK;
    }
    Presets *list = script->kind == KIND_ABILITY ? &archetype->abilities : &archetype->modes;
    return array_push(list, preset) ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus shape_of_capsules(const Value *capsules, MotorShape *shape, Text *error) {
    static const Field fields[] = {
        NAMED_FIELD("from", Capsule, a, FIELD_VEC, .min = -MAX_HEIGHT, .max = MAX_HEIGHT),
        NAMED_FIELD("to", Capsule, b, FIELD_VEC, .min = -MAX_HEIGHT, .max = MAX_HEIGHT),
        FIELD(Capsule, radius, FIELD_FLOAT, .min = MIN_RADIUS, .max = MAX_RADIUS)};
    static const FieldTable table = FIELD_TABLE(fields);
    size_t count = value_table(capsules).length;
    if (count < 1 || count > MOTOR_MAX_CAPSULES || capsules->table.count) {
        text_add(error, "'capsules' must be a list of 1 to %d", MOTOR_MAX_CAPSULES);
        return GAIT_BAD_VALUE;
    }
    *shape = (MotorShape){0};
    FOR_EACH_ITEM(capsule, capsules) {
        GaitStatus status = fields_check(&table, 1, (Value *)capsule, "key", "a capsule", error);
        if (status) return status;
        fields_store(table, capsule, NULL, &shape->capsules[shape->count++]);
        if (value_table(capsule).count == table.count) continue;
        text_add(error, "each of 'capsules' needs from, to and radius");
        return GAIT_BAD_VALUE;
    }
    return GAIT_OK;
}

GaitStatus archetype_finish(Archetype *archetype, Value parts, Text *error) {
    const Value *capsules = value_get(&parts, "capsules"), *color = value_get(&parts, "color");
    const MotorSettings *size = &archetype->motor->settings.motor;
    archetype->parts = parts;
    archetype->states = value_get(&parts, "states");
    archetype->input_map = value_get(&parts, "input_map");
    archetype->has_capsules = value_is_true(capsules);
    archetype->shape = motor_upright_shape(size->radius, size->height);
    if (archetype->abilities.count > MAX_ABILITIES ||
        value_table(archetype->states).length > MAX_STATES) {
        text_add(error, "a character may list at most %d abilities and %d states", MAX_ABILITIES,
                 MAX_STATES);
        return GAIT_TOO_LARGE;
    }
    bool is_valid = value_is_nil(color) || field_fits(&(Field){.type = FIELD_COLOR}, color);
    FOR_EACH_ITEM(state, archetype->states)
    is_valid &= value_text(value_get(state, "name")) != NULL;
    for (size_t i = 0; i < archetype->abilities.count; i++) {
        const Preset *preset = archetype->abilities.items[i];
        archetype->abilities_hash =
            XXH3_64bits_withSeed(preset->name, strlen(preset->name), archetype->abilities_hash);
        for (size_t k = 0; k < i; k++)
            is_valid &= preset->ability != archetype->abilities.items[k]->ability;
    }
    if (!is_valid) return GAIT_BAD_VALUE;
    const Value *shared = value_get(&parts, "shared_fields");
    GaitStatus status =
        value_is_nil(shared) ? GAIT_OK : fields_declare(&archetype->shared_fields, shared);
    if (status) return status;
    return archetype->has_capsules ? shape_of_capsules(capsules, &archetype->shape, error)
                                   : GAIT_OK;
}

Preset *archetype_mode(const Archetype *archetype, Kind kind, const char *key) {
    for (size_t i = 0; i < archetype->modes.count; i++) {
        Preset *preset = archetype->modes.items[i];
        if (preset->script->kind == kind && strcmp(preset->script->key, key) == 0) return preset;
    }
    return NULL;
}
