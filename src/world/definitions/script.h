/* A definition as plain data, shared by all that use it. Its code stays with the scripting side,
 * which gives each function a number that is never 0. */
#pragma once

#include "world/definitions/name_tables.h"
#include "world/definitions/phase.h"
#include "world/definitions/settings.h"

typedef enum Callback {
    CALLBACK_INTENT,
    CALLBACK_YAW,
    CALLBACK_INPUT,
    CALLBACK_CAN_START,
    CALLBACK_CAN_STOP,
    CALLBACK_ON_START,
    CALLBACK_ON_STOP,
    CALLBACK_UPDATE,
    CALLBACK_WATCH,
    CALLBACK_BLOCKS,
    CALLBACK_STOPS,
    CALLBACK_ROTATE,
    CALLBACK_PLACE,
    CALLBACK_RESUME,
    CALLBACK_COUNT
} Callback;

extern const char *const callback_names[CALLBACK_COUNT];

typedef struct Script Script;

/* A script with the values that do not change in play: those given where it is listed, by the
 * tuning and by mods. Every value has been checked. */
typedef struct Preset {
    const Script *script;
    const char *name;
    int ability;         /* the index of that name, for an ability */
    int32_t table;       /* the scripting side's copy of the values; 0 until it needs one */
    bool has_references; /* some value is a table or a handle, of which each `self` gets its own */
    Value source;        /* { name, values, states = { [a state's name] = values } } */
    const Value *values, *states;
    Settings settings;
} Preset;

struct Script {
    Kind kind;
    uint32_t callbacks; /* a bit for each that it has; the others cost nothing */
    int32_t functions[CALLBACK_COUNT];
    int32_t record;   /* the scripting side's */
    bool runaway;     /* it is suspended for everyone */
    bool pure_input;  /* see InputMemo */
    uint64_t listens; /* see event_bit */
    /* { key, name, version, params = declarations, settings, state, phases, pure_input }, and
     * { callbacks, events, timers }, each with its functions by name. */
    Value source;
    const char *key;
    int64_t version;
    const Value *given, *state, *events, *timers;
    FieldTable params; /* its own, each of which hides a setting of the same name */
    Phases phases;     /* of an ability */
    Settings settings; /* as the definition gives them; not complete */
    Preset preset;     /* for all who list it with no values */
};

/* Takes ownership of `source`, whether or not it succeeds, and is then for script_free. It stays
 * where it is, and must outlast the presets that are made of it. */
GaitStatus script_init(Script *script, Kind kind, Value source, NameTables *names, Text *error);
void script_free(Script *script);

/* The parameter or setting that scripts know by that name; NULL if there is none. */
const Field *script_field(const Script *script, const char *name);

/* Whether that is the script's own, rather than a setting of its kind. */
static inline bool script_owns(const Script *script, const Field *field) {
    return script->params.count && field >= script->params.fields &&
           field < script->params.fields + script->params.count;
}

/* Lists them up to `capacity`, its own first, and returns how many there are. */
size_t script_fields(const Script *script, const Field **fields, size_t capacity);

/* Considers its parameters and settings. */
void script_suggest(const Script *script, Suggestion *suggestion);

Value script_default(const Script *script, const Field *field);

/* As field_check_in. It also makes known to the world whatever the value names. */
GaitStatus script_check(const Script *script, const char *name, const Value *given, Value *kept,
                        NameTables *names, Text *error);

/* Stores those of a table's values that are for settings, and that fit. */
void script_store(const Script *script, const Value *values, NameTables *names, Settings *settings);

/* Takes ownership of `source`, as script_init does. */
GaitStatus preset_init(Preset *preset, const Script *script, Value source, NameTables *names,
                       Text *error);
void preset_free(Preset *preset);

/* Reads { type, default, min, max, choices, optional, fixed, unit, help }, and borrows its texts.
 * `choices` takes a pointer for each, and a NULL. False if the type is unknown. */
bool field_declare(Field *field, const Value *declaration, const char **choices);

/* The same, for a table of them by name. `table->fields` is then for memory_free, whether or not it
 * succeeds. */
GaitStatus fields_declare(FieldTable *table, const Value *params);
