/* The gait_script_ calls of gait/script.h. Parameters are the core's, and declared state is the
 * library's. */
#include "api/request.h"
#include "world/abilities/requests.h"
#include "world/parameters/layers.h"
#include "world/scripts/assignment.h"

/* One of the scripts of a character or of the world. */
typedef struct Target {
    Character *character;    /* NULL for the scene */
    Instance *instance;      /* NULL for "shared" */
    const char *kind, *name; /* by which the library finds it */
    const Value *state;      /* as declared */
} Target;

/* How a request names it, before its other arguments. */
#define NAMING(target)                                                                             \
    ((target).character ? gait_character((target).character->motor.id) : NIL),                     \
        gait_string((target).kind), gait_string((target).name)

/* NULL, with a message, if it has none such. */
static Instance *find_instance(World *world, Character *character, const char *script) {
    static const char ABILITIES[] = "abilities/";
    Ability *ability;
    if (strncmp(script, ABILITIES, strlen(ABILITIES)) == 0)
        return ability_named(world, character, script + strlen(ABILITIES), &ability)
                   ? NULL
                   : &ability->instance;
    Kind kind = KIND_MOTOR;
    while (kind < KIND_COUNT && strcmp(script, kind_names[kind]) != 0) kind++;
    if (kind == KIND_MOTOR) return &character->scripted.motor;
    if (kind != KIND_MOVEMENT && kind != KIND_VIEW) {
        world_fail(world, GAIT_UNKNOWN_NAME,
                   "a character's script is \"motor\", \"movement\", \"view\", \"abilities/NAME\" "
                   "or \"shared\", not '%.300s'",
                   script);
        return NULL;
    }
    const Selector *selector = character_selector(character, kind);
    if (selector && selector->current) return selector->current;
    world_fail(world, GAIT_UNKNOWN_NAME, "the character has no %s", script);
    return NULL;
}

static GaitStatus find_target(World *world, GaitCharacterId character, const char *script,
                              Target *out) {
    REQUIRE(script);
    if (!character && strcmp(script, "scene") == 0) {
        if (!world->scene.preset)
            return api_fail_static(world, GAIT_UNKNOWN_NAME, "the world has no scene");
        out->instance = &world->scene;
    } else {
        FIND_CHARACTER(found, character);
        *out = (Target){found, NULL, "shared", "shared",
                        value_get(&found->archetype->parts, "shared")};
        if (strcmp(script, "shared") == 0) return GAIT_OK;
        out->instance = find_instance(world, found, script);
        if (!out->instance) return GAIT_UNKNOWN_NAME;
    }
    out->kind = kind_names[instance_script(out->instance)->kind];
    out->name = out->instance->preset->name;
    out->state = instance_script(out->instance)->state;
    return GAIT_OK;
}

/* `out` is NULL for a field of declared state. */
static GaitStatus find_field(World *world, const Target *target, const char *name,
                             const Field **out) {
    REQUIRE(name);
    *out = target->instance ? script_field(instance_script(target->instance), name) : NULL;
    if (*out || !value_is_nil(value_get(target->state, name))) return GAIT_OK;
    Suggestion suggestion = {.word = name};
    if (target->instance) script_suggest(instance_script(target->instance), &suggestion);
    FOR_EACH_ENTRY(entry, target->state)
    if (value_text(&entry->key)) suggestion_consider(&suggestion, value_text(&entry->key));
    world_fail(world, GAIT_UNKNOWN_NAME, "'%.300s' is not a parameter or declared state of %s",
               name, target->name);
    text_add_suggestion(&world->error, &suggestion);
    return GAIT_UNKNOWN_NAME;
}

/* Begins a call, and declares `target` and `field` from its `character`, `script` and `name`. */
#define FIELD_CALL                                                                                 \
    API_CALL;                                                                                      \
    Target target = {0};                                                                           \
    const Field *field = NULL;                                                                     \
    TRY(find_target(world, character, script, &target));                                           \
    TRY(find_field(world, &target, name, &field))

GaitStatus gait_script_get(GaitWorld *world, GaitCharacterId character, const char *script,
                           const char *name, GaitValue *out) {
    FIELD_CALL;
    REQUIRE(out);
    if (field)
        return api_give_copy(world, layers_find(target.character, target.instance, field).value,
                             out);
    SCOPED_VALUE(value);
    TRY(api_request(world, GAIT_SCRIPT, "get_state", ARGUMENTS(NAMING(target), gait_string(name)),
                    &value));
    api_give(world, &value, out);
    return GAIT_OK;
}

GaitStatus gait_script_set(GaitWorld *world, GaitCharacterId character, const char *script,
                           const char *name, GaitValue value) {
    FIELD_CALL;
    ACCEPT(value);
    if (!target.instance || !field)
        return api_request(world, GAIT_SCRIPT, "set_state",
                           ARGUMENTS(NAMING(target), gait_string(name), value), NULL);
    RETURN_ENTERED(instance_script(target.instance)->kind == KIND_MOTOR
                       ? motor_assign(world, target.character, name, &value)
                       : instance_assign(world, target.character, target.instance, name, &value));
}

GaitStatus gait_script_tune(GaitWorld *world, GaitCharacterId character, const char *script,
                            const char *name, GaitValue value) {
    FIELD_CALL;
    ACCEPT(value);
    if (!field)
        return world_fail(world, GAIT_BAD_VALUE, "'%s' is declared state, and cannot be tuned",
                          name);
    return api_request(world, GAIT_BAD_VALUE, "tune",
                       ARGUMENTS(NAMING(target), gait_string(name), value), NULL);
}

/* What a GaitParam points to, for the world to keep as its result. */
enum { KEPT_NAME, KEPT_VALUE, KEPT_DEFAULT, KEPT_LAYER, KEPT_PER_PARAM };

/* The core has one layer for a description, the tuning and mods, which only the library can tell
 * apart. `out` is { layer, source }. */
static GaitStatus find_layer(World *world, const Target *target, const Field *field,
                             ResolvedValue found, Value *out) {
    if (found.layer == LAYER_PRESET && world->hooks)
        return world_request(world, "layer", ARGUMENTS(NAMING(*target), gait_string(field->name)),
                             out);
    Value layer = gait_string(found.layer == LAYER_PRESET ? "character" : layer_names[found.layer]),
          source = gait_string(found.source);
    TRY(value_put(out, PATH("layer"), &layer));
    return value_put(out, PATH("source"), &source);
}

static GaitStatus describe_parameter(World *world, const Target *target, const Field *field,
                                     Value *kept, GaitParam *out) {
    const Script *script = instance_script(target->instance);
    ResolvedValue found = layers_find(target->character, target->instance, field);
    Value usual = found.layer == LAYER_DEFAULT ? found.value : script_default(script, field);
    TRY(value_copy(&found.value, &kept[KEPT_VALUE]));
    TRY(value_copy(&usual, &kept[KEPT_DEFAULT]));
    TRY(find_layer(world, target, field, found, &kept[KEPT_LAYER]));
    bool is_own = script_owns(script, field) || (script->kind == KIND_MOTOR && !field->fixed);
    *out = (GaitParam){api_field(field, field->fixed),
                       is_own ? GAIT_PARAM_OWN : GAIT_PARAM_SETTING,
                       kept[KEPT_VALUE],
                       kept[KEPT_DEFAULT],
                       value_text(value_get(&kept[KEPT_LAYER], "layer")),
                       value_text(value_get(&kept[KEPT_LAYER], "source"))};
    return GAIT_OK;
}

static GaitStatus describe_state(World *world, const Target *target, const GaitEntry *declared,
                                 Value *kept, GaitParam *out) {
    TRY(value_copy(&declared->key, &kept[KEPT_NAME]));
    TRY(value_copy(&declared->value, &kept[KEPT_DEFAULT]));
    TRY(world_request(world, "get_state", ARGUMENTS(NAMING(*target), declared->key),
                      &kept[KEPT_VALUE]));
    Field field = {.name = value_text(&kept[KEPT_NAME]), .type = FIELD_ANY};
    const Field *typed = target->instance
                             ? NULL
                             : fields_find(target->character->archetype->shared_fields, field.name);
    *out = (GaitParam){api_field(typed ? typed : &field, false),
                       GAIT_PARAM_STATE,
                       kept[KEPT_VALUE],
                       kept[KEPT_DEFAULT],
                       NULL,
                       NULL};
    return GAIT_OK;
}

static GaitStatus list_params(World *world, const Target *target, GaitParam *params,
                              size_t capacity, size_t *count) {
    const Instance *instance = target->instance;
    size_t field_count = instance ? script_fields(instance_script(instance), NULL, 0) : 0;
    GaitTable state = value_table(target->state);
    *count = field_count + state.count;
    size_t listed = *count < capacity ? *count : capacity;
    if (!listed) return GAIT_OK;

    SCOPED_VALUE(result);
    Value *kept = memory_calloc(listed * KEPT_PER_PARAM, sizeof *kept);
    if (kept) result = gait_list(kept, listed * KEPT_PER_PARAM);
    const Field **fields = kept ? memory_calloc(listed, sizeof *fields) : NULL;
    if (!fields) return GAIT_NO_MEMORY;
    if (instance) script_fields(instance_script(instance), fields, listed);
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; !status && i < listed; i++, kept += KEPT_PER_PARAM)
        status = i < field_count ? describe_parameter(world, target, fields[i], kept, &params[i])
                                 : describe_state(world, target, &state.entries[i - field_count],
                                                  kept, &params[i]);
    memory_free(fields);
    if (!status) api_give(world, &result, &(Value){0});
    return status;
}

GaitStatus gait_script_params(GaitWorld *world, GaitCharacterId character, const char *script,
                              GaitParam *params, size_t capacity, size_t *count) {
    API_CALL;
    REQUIRE_LIST(params, capacity, count);
    Target target = {0};
    TRY(find_target(world, character, script, &target));
    RETURN_ENTERED(list_params(world, &target, params, capacity, count));
}
