#include "world/parameters/layers.h"

#include "world/characters/shape.h"

const char *const layer_names[] = {"default", "preset", "assignment", "state", "ability"};

static const Value *overrides_of(const Instance *instance, const char *side) {
    return value_get(value_get(&instance->changes, "overrides"), side);
}

/* Each of its values is a parameter of the ability, and so has layers of its own. */
static void visit_phase_motor(const Character *character, const Ability *ability, LayerVisit *visit,
                              void *context) {
    const Instance *instance = &ability->instance;
    const Phase *phase = instance_phase(instance);
    FOR_EACH_ENTRY(entry, phase ? phase->motor : &NIL) {
        const Field *field = script_field(instance_script(instance), value_text(&entry->value));
        GaitEntry resolved = {entry->key, layers_find(character, instance, field).value};
        Value values = gait_table((GaitTable){.entries = &resolved, .count = 1});
        visit(context, &values, LAYER_ABILITY, ability_name(ability));
    }
}

void layers_visit(const Character *character, const Instance *instance, LayerVisit *visit,
                  void *context) {
#define VISIT(values, ...)                                                                         \
    for (const Value *layer_ = (values); layer_ && value_table(layer_).count; layer_ = NULL)       \
    visit(context, layer_, __VA_ARGS__)

    const Preset *preset = instance->preset;
    VISIT(preset->values, LAYER_PRESET, NULL);
    VISIT(value_get(&instance->changes, "assigned"), LAYER_ASSIGNMENT, NULL);
    if (!character) return;
    VISIT(value_get(&instance->changes, "zone"), LAYER_STATE, "camera zone");
    /* Of states and of abilities, the earlier in the list wins. */
    GaitTable states = value_table(character->archetype->states);
    for (size_t i = value_table(preset->states).count ? states.length : 0; i-- > 0;) {
        const char *name = value_text(value_get(&states.items[i], "name"));
        if (character->scripted.states[i])
            VISIT(value_get(preset->states, name), LAYER_STATE, name);
    }
    const Phase *phase = instance_phase(instance);
    if (phase) VISIT(phase->settings, LAYER_ABILITY, preset->name);
    VISIT(overrides_of(instance, "own"), LAYER_ABILITY, preset->name);
    uint64_t active = preset->script->kind == KIND_MOTOR ? character->abilities.active : 0;
    while (active) {
        int place = 63 - __builtin_clzll(active);
        const Ability *ability = &character->abilities.items[place];
        VISIT(&ability_settings(ability)->motor, LAYER_ABILITY, ability_name(ability));
        if (ability_settings(ability)->has_phases)
            visit_phase_motor(character, ability, visit, context);
        VISIT(overrides_of(&ability->instance, "motor"), LAYER_ABILITY, ability_name(ability));
        active ^= bit_of(place);
    }
#undef VISIT
}

typedef struct Search {
    const Field *field;
    ResolvedValue found;
} Search;

static void consider(void *context, const Value *values, Layer layer, const char *source) {
    Search *search = context;
    const Value *value = value_get(values, search->field->name);
    if (!value_is_nil(value) && field_fits(search->field, value))
        search->found = (ResolvedValue){*value, layer, source};
}

ResolvedValue layers_find(const Character *character, const Instance *instance,
                          const Field *field) {
    const Script *script = instance_script(instance);
    Search search = {.field = field};
    layers_visit(character, instance, consider, &search);
    if (search.found.layer != LAYER_DEFAULT) return search.found;
    /* What starts and stops an ability may be implied by its other settings. */
    bool is_implied = field->type == FIELD_CHOICE && !script_owns(script, field);
    return (ResolvedValue){.value = is_implied ? field_load(field, instance->settings)
                                               : script_default(script, field)};
}

static void note_difference(void *context, const Value *values, Layer layer, const char *source) {
    (void)values, (void)source;
    *(bool *)context |= layer > LAYER_PRESET;
}

bool layers_differ(const Character *character, const Instance *instance) {
    bool differ = false;
    if (value_is_nil(&instance->changes) && value_is_nil(instance->preset->states) &&
        instance_script(instance)->kind != KIND_MOTOR)
        return false;
    layers_visit(character, instance, note_difference, &differ);
    return differ;
}

typedef struct LayerTarget {
    World *world;
    Instance *instance;
} LayerTarget;

static void apply_layer(void *context, const Value *values, Layer layer, const char *source) {
    (void)layer, (void)source;
    const LayerTarget *target = context;
    script_store(instance_script(target->instance), values, &target->world->names,
                 target->instance->own);
}

static void compute_settings(World *world, Character *character, Instance *instance) {
    const Script *script = instance_script(instance);
    if (!instance->own) instance->own = memory_alloc(sizeof(Settings));
    if (!world_defer_failure(world, instance->own ? GAIT_OK : GAIT_NO_MEMORY)) return;
    *instance->own = script->settings;
    layers_visit(character, instance, apply_layer, &(LayerTarget){world, instance});
    settings_complete(script->kind, instance->own);
    instance->settings = instance->own;
}

static void apply_to_motor(World *world, Character *character) {
    const MotorSettings *settings = &character->scripted.motor.settings->motor;
    character->motor.params = settings->params;
    motor_params_changed(&character->motor);
    if (!character->archetype->has_capsules)
        character_request_size(world, character, settings->radius, settings->height);
}

static void apply_to_movement(Character *character) {
    const Instance *current = character->movement.current;
    bool runs = current && !current->suspended;
    character->independent_look = runs && current->settings->movement.independent_look;
    character->input_memo = (InputMemo){.pure = runs && instance_script(current)->pure_input};
}

void instance_resolve(World *world, Character *character, Instance *instance) {
    const Script *script = instance_script(instance);
    bool differs = layers_differ(character, instance);
    instance->settings = &instance->preset->settings;
    if (differs) compute_settings(world, character, instance);
    instance->suspended =
        script->runaway || !value_is_nil(value_get(&instance->changes, "suspended"));
    instance->callbacks = instance->suspended ? 0 : script->callbacks;
    if (script->kind == KIND_MOTOR) apply_to_motor(world, character);
    if (script->kind == KIND_MOVEMENT) apply_to_movement(character);
    if (instance->self.reference && (differs || instance->self.shown != instance->preset))
        world->hooks->refresh(world, character, instance);
}
