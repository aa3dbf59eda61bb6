#include "world/definitions/script.h"

#include <float.h>
#include <stdio.h>

const char *const callback_names[] = {"intent",   "yaw",     "input",  "can_start", "can_stop",
                                      "on_start", "on_stop", "update", "watch",     "blocks",
                                      "stops",    "rotate",  "place",  "resume"};

/* A number may be infinite only if a bound, or its default, is. */
static double bound_of(const Value *declaration, const char *key, double infinity) {
    const Value *given = value_get(declaration, key), *usual = value_get(declaration, "default");
    bool is_open =
        !value_is_number(given) || (infinity < 0 && gait_value_number(*given) == infinity);
    if (!is_open) return gait_value_number(*given);
    return gait_value_number(*usual) == infinity ? infinity : copysign(DBL_MAX, infinity);
}

bool field_declare(Field *field, const Value *declaration, const char **choices) {
    int type = FIELD_TYPE_COUNT - 1;
    while (type >= 0 && !value_is_text(value_get(declaration, "type"), field_type_names[type]))
        type--;
    *field = (Field){.name = field->name,
                     .type = (FieldType)type,
                     .optional = value_is_true(value_get(declaration, "optional")),
                     .fixed = value_is_true(value_get(declaration, "fixed")),
                     .unit = value_text(value_get(declaration, "unit")),
                     .help = value_text(value_get(declaration, "help"))};
    if (type == FIELD_DOUBLE || type == FIELD_U64) {
        field->bounded = true;
        field->min = bound_of(declaration, "min", -INFINITY);
        field->max = bound_of(declaration, "max", INFINITY);
    }
    const Value *listed = value_get(declaration, "choices");
    if (type == FIELD_CHOICE || (type == FIELD_NAMES && !value_is_nil(listed)))
        field->choices = choices;
    FOR_EACH_ITEM(choice, listed) *choices++ = value_text(choice);
    *choices = NULL;
    return type >= 0;
}

/* The fields, and after them the pointers to their choices, are one block. */
GaitStatus fields_declare(FieldTable *table, const Value *params) {
    size_t count = value_table(params).count, pointers = count;
    FOR_EACH_ENTRY(param, params)
    pointers += value_table(value_get(&param->value, "choices")).length;
    Field *field = memory_alloc(count * sizeof(Field) + pointers * sizeof(char *));
    if (!field) return GAIT_NO_MEMORY;
    *table = (FieldTable){field, count};
    const char **choices = (const char **)(field + count);
    FOR_EACH_ENTRY(param, params) {
        field->name = value_text(&param->key);
        if (!field->name || !field_declare(field++, &param->value, choices)) return GAIT_BAD_VALUE;
        choices += value_table(value_get(&param->value, "choices")).length + 1;
    }
    return GAIT_OK;
}

const Field *script_field(const Script *script, const char *name) {
    const Field *own = fields_find(script->params, name);
    if (own) return own;
    return value_is_nil(value_get(script->state, name)) ? kind_field(script->kind, name) : NULL;
}

size_t script_fields(const Script *script, const Field **fields, size_t capacity) {
    FieldTable tables[1 + KIND_TABLES] = {script->params};
    kind_fields(script->kind, tables + 1);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        FOR_EACH_FIELD(field, tables[i]) {
            if (i > 0 && script_field(script, field->name) != field) continue;
            if (count < capacity) fields[count] = field;
            count++;
        }
    }
    return count;
}

void script_suggest(const Script *script, Suggestion *suggestion) {
    FieldTable tables[1 + KIND_TABLES] = {script->params};
    kind_fields(script->kind, tables + 1);
    for (size_t i = 0; i < COUNT_OF(tables); i++) fields_suggest(tables[i], suggestion);
}

Value script_default(const Script *script, const Field *field) {
    if (script_owns(script, field))
        return *value_get(value_get(value_get(&script->source, "params"), field->name), "default");
    if (strcmp(field->name, "name") == 0) return gait_string(script->preset.name);
    const Value *given = value_get(script->given, field->name);
    return value_is_nil(given) ? settings_default_value(script->kind, field) : *given;
}

static GaitStatus name_layers(const Value *value, NameTables *names, Text *error) {
    if (value_is_text(value, "all")) return GAIT_OK;
    const Value *except = value_get(value, "except"),
                *listed = value_is_nil(except) ? value : except;
    GaitStatus status = GAIT_OK;
    int index;
    if (value_text(listed))
        return name_index(&names->layers, "layer", value_text(listed), true, &index, error);
    FOR_EACH_ITEM(name, listed)
    if (!status)
        status = name_index(&names->layers, "layer", value_text(name), true, &index, error);
    return status;
}

/* So that each can be read before the ability has ever held it. */
static GaitStatus name_animator_parameters(const Value *held, NameTables *names, Text *error) {
    bool is_valid = value_table(held).length == 0;
    FOR_EACH_ENTRY(entry, held)
    is_valid &= value_text(&entry->key) &&
                (value_is_number(&entry->value) || entry->value.type == GAIT_TYPE_BOOLEAN) &&
                fabs(gait_value_number(entry->value)) <= FLT_MAX;
    if (!is_valid) {
        text_add(error, "each of 'animator' needs a name, and a finite number or a boolean");
        return GAIT_BAD_VALUE;
    }
    FOR_EACH_ENTRY(entry, held) {
        int index;
        GaitStatus status = name_index(&names->parameters, "animator parameter",
                                       value_text(&entry->key), true, &index, error);
        if (status) return status;
        if (entry->value.type == GAIT_TYPE_BOOLEAN) names->boolean_parameters |= bit_of(index);
    }
    return GAIT_OK;
}

/* What a declaration cannot say of a value that fits it. */
static GaitStatus finish_check(const Field *field, Value *kept, NameTables *names, Text *error) {
    int index;
    if (field->type == FIELD_ACTION && value_text(kept))
        return name_index(&names->actions, "action", value_text(kept), true, &index, error);
    if (field->type == FIELD_LAYERS) return name_layers(kept, names, error);
    if (field->type != FIELD_TABLE) return GAIT_OK;
    if (field == kind_field(KIND_ABILITY, "animator"))
        return name_animator_parameters(kept, names, error);
    if (field != kind_field(KIND_ABILITY, "motor")) return GAIT_OK;
    FieldTable tables[KIND_TABLES];
    kind_fields(KIND_MOTOR, tables);
    GaitStatus status = fields_check(tables, KIND_TABLES, kept, "parameter", "motor", error);
    return status ? status : name_layers(value_get(kept, "solid_layers"), names, error);
}

static GaitStatus check_field(const Script *script, const Field *field, const Value *given,
                              Value *kept, NameTables *names, Text *error) {
    const char *where = value_text(value_get(&script->source, "name"));
    GaitStatus status = field_check_in(field, given, kept, where, error);
    if (!status) status = finish_check(field, kept, names, error);
    if (status) value_free(kept);
    return status;
}

GaitStatus script_check(const Script *script, const char *name, const Value *given, Value *kept,
                        NameTables *names, Text *error) {
    const Field *field = script_field(script, name);
    if (field) return check_field(script, field, given, kept, names, error);
    Suggestion suggestion = {.word = name};
    script_suggest(script, &suggestion);
    text_add(error, "unknown parameter '%.300s' in %s", name, script->preset.name);
    text_add_suggestion(error, &suggestion);
    *kept = NIL;
    return GAIT_UNKNOWN_NAME;
}

void script_store(const Script *script, const Value *values, NameTables *names,
                  Settings *settings) {
    FOR_EACH_ENTRY(entry, values) {
        const Field *field =
            value_text(&entry->key) ? script_field(script, entry->key.string.text) : NULL;
        if (field && !field->fixed && !script_owns(script, field) &&
            field_fits(field, &entry->value))
            field_store(field, &entry->value, &names->fields, settings);
    }
}

/* A definition gives its settings whether or not its own parameters hide them. */
static GaitStatus check_definition(Script *script, NameTables *names, Text *error) {
    GaitStatus status = GAIT_OK;
    Value kept;
    FOR_EACH_ENTRY(entry, script->given) {
        const Field *field = kind_field(script->kind, value_text(&entry->key));
        status =
            field ? check_field(script, field, &entry->value, &kept, names, error) : GAIT_BAD_VALUE;
        if (status) return status;
        value_free((Value *)&entry->value);
        *(Value *)&entry->value = kept;
        if (!field->fixed) field_store(field, &entry->value, &names->fields, &script->settings);
    }
    FOR_EACH_FIELD(field, script->params) {
        Value usual = script_default(script, field);
        if (!status) status = finish_check(field, &usual, names, error);
    }
    FOR_EACH_ENTRY(entry, script->events) {
        int event;
        if (!status)
            status =
                name_index(&names->events, "event", value_text(&entry->key), true, &event, error);
        if (!status) script->listens |= event_bit(event);
    }
    return status;
}

/* A phase's functions are among the script's callbacks, as "phase.callback". */
static int32_t phase_function(const Script *script, const char *phase, Callback callback) {
    char key[2 * MAX_NAME_LENGTH];
    snprintf(key, sizeof key, "%s.%s", phase, callback_names[callback]);
    return (int32_t)gait_value_number(*value_get(value_get(&script->source, "callbacks"), key));
}

/* From { name, next = an index from 1, duration = a parameter's name, wait_for } and the rest of a
 * Phase, which the library has checked. */
static GaitStatus declare_phase(Script *script, const Value *given, Phase *phase, NameTables *names,
                                Text *error) {
    const char *name = value_text(value_get(given, "name")),
               *duration = value_text(value_get(given, "duration")),
               *event = value_text(value_get(given, "wait_for"));
    size_t next = (size_t)gait_value_number(*value_get(given, "next"));
    *phase = (Phase){.name = name,
                     .next = next ? &script->phases.items[next - 1] : NULL,
                     .duration = duration ? fields_find(script->params, duration) : NULL,
                     .on_start = phase_function(script, name, CALLBACK_ON_START),
                     .update = phase_function(script, name, CALLBACK_UPDATE),
                     .on_stop = phase_function(script, name, CALLBACK_ON_STOP),
                     .wait_for = NO_NAME,
                     .settings = value_get(given, "settings"),
                     .animator = value_get(given, "animator"),
                     .motor = value_get(given, "motor"),
                     .play = value_get(given, "play")};
    GaitStatus status = name_animator_parameters(phase->animator, names, error);
    if (status || !event) return status;
    status = name_index(&names->events, "event", event, true, &phase->wait_for, error);
    if (!status) script->listens |= event_bit(phase->wait_for);
    return status;
}

static GaitStatus declare_phases(Script *script, NameTables *names, Text *error) {
    GaitTable given = value_table(value_get(&script->source, "phases"));
    if (!given.length) return GAIT_OK;
    script->settings.ability.has_phases = true;
    script->phases = (Phases){memory_alloc(given.length * sizeof(Phase)), given.length};
    GaitStatus status = script->phases.items ? GAIT_OK : GAIT_NO_MEMORY;
    for (size_t i = 0; !status && i < given.length; i++)
        status = declare_phase(script, &given.items[i], &script->phases.items[i], names, error);
    return status;
}

GaitStatus script_init(Script *script, Kind kind, Value source, NameTables *names, Text *error) {
    *script = (Script){.kind = kind, .source = source, .settings = settings_default(kind)};
    script->key = value_text(value_get(&source, "key"));
    script->version = value_get(&source, "version")->integer;
    script->pure_input = value_is_true(value_get(&source, "pure_input"));
    script->given = value_get(&source, "settings");
    script->state = value_get(&source, "state");
    script->events = value_get(&source, "events");
    script->timers = value_get(&source, "timers");
    for (int i = 0; i < CALLBACK_COUNT; i++) {
        const Value *function = value_get(value_get(&source, "callbacks"), callback_names[i]);
        script->functions[i] = (int32_t)gait_value_number(*function);
        script->callbacks |= (uint32_t)(script->functions[i] != 0) << i;
    }
    if (strlen(script->key) > MAX_NAME_LENGTH) {
        text_add(error, "a script's 'name' may have at most %d bytes", MAX_NAME_LENGTH);
        return GAIT_TOO_LARGE;
    }
    GaitStatus status = fields_declare(&script->params, value_get(&source, "params"));
    if (!status) status = check_definition(script, names, error);
    if (!status) status = declare_phases(script, names, error);
    return status ? status : preset_init(&script->preset, script, NIL, names, error);
}

void script_free(Script *script) {
    value_free(&script->source);
    memory_free((Field *)script->params.fields);
    memory_free(script->phases.items);
    *script = (Script){0};
}

static bool is_reference(Value value) {
    return value.type == GAIT_TYPE_TABLE || value_is_handle(&value);
}

GaitStatus preset_init(Preset *preset, const Script *script, Value source, NameTables *names,
                       Text *error) {
    const char *name = value_text(value_get(&source, "name"));
    *preset = (Preset){.script = script,
                       .name = name ? name : value_text(value_get(&script->source, "name")),
                       .source = source,
                       .values = value_get(&source, "values"),
                       .states = value_get(&source, "states"),
                       .settings = script->settings};
    script_store(script, preset->values, names, &preset->settings);
    settings_complete(script->kind, &preset->settings);
    FOR_EACH_FIELD(field, script->params)
    preset->has_references |= is_reference(script_default(script, field));
    FOR_EACH_ENTRY(entry, preset->values) preset->has_references |= is_reference(entry->value);
    if (script->kind != KIND_ABILITY) return GAIT_OK;
    return name_index(&names->abilities, "ability", preset->name, true, &preset->ability, error);
}

void preset_free(Preset *preset) { value_free(&preset->source); }
