#include "character/parameters.h"

#define ABILITIES "abilities/"

/* A property's name, taken apart. */
typedef struct Address {
    GaitWorld *gait; /* NULL until the character has been spawned */
    GaitCharacterId character;
    const char *script, *name;
} Address;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_address(Parameters parameters, const char *property, Address *out) {
    bool is_ours = parameters.are_of_view
                       ? starts_with(property, "view/")
                       : starts_with(property, "motor/") || starts_with(property, "movement/") ||
                             starts_with(property, "shared/") || starts_with(property, ABILITIES);
    if (!is_ours) return false;
    const Character *character = parameters.character;
    const char *slash = strrchr(property, '/');
    *out =
        (Address){.script = format("%.*s", (int)(slash - property), property), .name = slash + 1};
    if (character && character->id)
        out->gait = character->simulation->gait, out->character = character->id;
    return true;
}

/* A temporary list. It is empty if the character has no such script. */
static GaitParam *declarations(GaitWorld *gait, GaitCharacterId id, const char *script,
                               size_t *count) {
    gait_script_params(gait, id, script, NULL, 0, count);
    GaitParam *params = temporary_memory(*count * sizeof *params);
    if (gait_script_params(gait, id, script, params, *count, count)) *count = 0;
    return params;
}

static const char *range_hint(const GaitField *field, bool is_integer) {
    enum { WIDEST_SLIDER = 1000 }; /* a wider range is dragged as a number */
    bool has_min = isfinite(field->min), has_max = isfinite(field->max);
    double min = has_min ? field->min : fmin(0, field->max - 1),
           max = has_max ? field->max : min + 1;
    bool has_unit = field->unit && *field->unit;
    return format("%.9g,%.9g,%s%s%s%s%s%s", min, max, is_integer ? "1" : "0.001",
                  has_min ? "" : ",or_less", has_max ? "" : ",or_greater",
                  field->max - field->min <= WIDEST_SLIDER ? "" : ",hide_slider",
                  has_unit ? ",suffix:" : "", has_unit ? field->unit : "");
}

static const char *choices_hint(const char *const *choices) {
    const char *hint = *choices;
    while (*++choices) hint = format("%s,%s", hint, *choices);
    return hint;
}

/* What can be `false` too, or has no one form, is a Variant. */
static Var describe(const char *script, const GaitField *field) {
    static const struct {
        const char *gait;
        Type godot;
    } TYPES[] = {{"number", TYPE(FLOAT)},  {"integer", TYPE(INT)},    {"boolean", TYPE(BOOL)},
                 {"string", TYPE(STRING)}, {"choice", TYPE(STRING)},  {"action", TYPE(STRING)},
                 {"vec", TYPE(VECTOR3)},   {"quat", TYPE(QUATERNION)}};
    Type type = ANY;
    for (size_t i = 0; i < COUNT_OF(TYPES) && !field->optional; i++)
        if (strcmp(field->type, TYPES[i].gait) == 0) type = TYPES[i].godot;
    int hint = HINT_NONE;
    const char *text = "";
    if (type == TYPE(FLOAT) || type == TYPE(INT))
        hint = HINT_RANGE, text = range_hint(field, type == TYPE(INT));
    else if (type == TYPE(STRING) && field->choices && *field->choices)
        hint = HINT_ENUM, text = choices_hint(field->choices);
    return array_of(v_string(format("%s/%s", script, field->name)), v_int(type), v_int(hint),
                    v_string(text), v_int(USAGE_EDITOR));
}

static void list_script(Var list, const Character *character, const char *script) {
    TEMPORARIES;
    size_t count;
    const GaitParam *params =
        declarations(character->simulation->gait, character->id, script, &count);
    for (size_t i = 0; i < count; i++) {
        const GaitField *field = &params[i].field;
        bool is_handle = strcmp(field->type, "character") == 0 || strcmp(field->type, "body") == 0;
        if (params[i].kind == GAIT_PARAM_OWN && !field->read_only && !is_handle)
            append(list, describe(script, field));
    }
}

Var parameters_list(Parameters parameters) {
    enum { MAX_ABILITIES = 64 };
    const Character *character = parameters.character;
    Var list = make(ARRAY);
    if (!character || !character->id) return list;
    append(list, array_of(v_string(""), v_int(TYPE(NIL)), v_int(HINT_NONE), v_string(""),
                          v_int(USAGE_GROUP)));
    if (parameters.are_of_view) {
        list_script(list, character, "view");
        return list;
    }
    list_script(list, character, "motor");
    list_script(list, character, "movement");
    GaitAbilityState abilities[MAX_ABILITIES];
    size_t count = 0;
    gait_character_abilities(character->simulation->gait, character->id, abilities, MAX_ABILITIES,
                             &count);
    for (size_t i = 0; i < count; i++)
        list_script(list, character, format(ABILITIES "%s", abilities[i].name));
    return list;
}

/* NULL if it has none. */
static const GaitField *declaration_at(Address at) {
    size_t count = 0;
    const GaitParam *params =
        at.gait ? declarations(at.gait, at.character, at.script, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(params[i].field.name, at.name) == 0) return &params[i].field;
    return NULL;
}

/* A number that Lua wrote with no point is still a float, or GDScript would divide it as an int. */
static bool read_live(Parameters parameters, Address at, Var *value) {
    GaitValue found;
    if (!at.gait || gait_script_get(at.gait, at.character, at.script, at.name, &found))
        return false;
    const GaitField *field = found.type == GAIT_TYPE_INTEGER ? declaration_at(at) : NULL;
    if (field && strcmp(field->type, "number") == 0) found = gait_number(gait_value_number(found));
    *value = value_to_godot(&parameters.character->simulation->handles, found);
    return true;
}

/* Gives NULL, or why the script has refused it. */
static const char *write_live(Parameters parameters, Address at, Var value) {
    const Character *character = parameters.character;
    GaitValue given;
    if (!value_to_gait(&character->simulation->handles, character->instance.self, value, &given))
        return "it is not plain data";
    bool is_refused = gait_script_set(at.gait, at.character, at.script, at.name, given);
    return is_refused ? format("%s", gait_world_error(at.gait)) : NULL;
}

/* The editor shows what was typed, where Gait would give it back rounded to a float. */
bool parameters_read(Parameters parameters, const char *name, Var *value) {
    Address address;
    if (!read_address(parameters, name, &address)) return false;
    Var assigned = at(*parameters.assigned, v_string(name));
    bool is_playing = address.gait && !parameters.character->simulation->is_preview;
    *value = assigned;
    return (!is_playing && !is_null(assigned)) || read_live(parameters, address, value);
}

bool parameters_revert_value(Parameters parameters, const char *name, Var *value) {
    Address address;
    Var assigned = at(*parameters.assigned, v_string(name));
    if (is_null(assigned) || !read_address(parameters, name, &address) || !address.gait)
        return false;
    write_live(parameters, address, NIL);
    bool found = read_live(parameters, address, value);
    write_live(parameters, address, assigned);
    return found;
}

/* In the editor, a value that the files give anyway is not saved, so it follows their changes. */
static bool is_inherited(Parameters parameters, Address address, Var value) {
    Var inherited;
    if (!parameters.character->simulation->is_preview) return false;
    write_live(parameters, address, NIL);
    if (read_live(parameters, address, &inherited) && are_equal(inherited, value)) return true;
    write_live(parameters, address, value);
    return false;
}

bool parameters_write(Parameters parameters, const char *name, Var value) {
    Address address;
    if (!read_address(parameters, name, &address)) return false;
    const char *refusal = address.gait ? write_live(parameters, address, value) : NULL;
    if (refusal) {
        report_error(parameters.character->instance.self, format("%s: %s", name, refusal));
        return true;
    }
    /* Instances of a scene share its Dictionary. */
    Var assigned = call(*parameters.assigned, "duplicate");
    if (is_null(value) || (address.gait && is_inherited(parameters, address, value)))
        call(assigned, "erase", v_string(name));
    else
        put(assigned, v_string(name), value);
    keep(parameters.assigned, assigned);
    return true;
}

Var parameters_help(Parameters parameters, const char *name) {
    Address at;
    const GaitField *field = read_address(parameters, name, &at) ? declaration_at(at) : NULL;
    return v_string(field && field->help ? field->help : "");
}

Var parameters_apply(Parameters parameters) {
    Var refusals = make(ARRAY);
    FOR_EACH(key, call(*parameters.assigned, "keys")) {
        const char *name = to_text(key), *refusal = "it is not the name of a parameter";
        Address address;
        if (read_address(parameters, name, &address))
            refusal = address.gait ? write_live(parameters, address, at(*parameters.assigned, key))
                                   : NULL;
        if (refusal) append(refusals, v_string(format("%s is left out: %s", name, refusal)));
    }
    return refusals;
}

void parameters_replace(Parameters parameters, Var node, Var given) {
    FOR_EACH(name, call(*parameters.assigned, "keys")) {
        Address address;
        if (read_address(parameters, to_text(name), &address) && address.gait)
            write_live(parameters, address, NIL);
    }
    keep(parameters.assigned, given);
    FOR_EACH(refusal, parameters_apply(parameters)) report_warning(node, to_text(refusal));
}
