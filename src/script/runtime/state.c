#include "script/runtime/state.h"

#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/keys.h"
#include "script/values/values.h"

/* A slot's name is a letter for its kind, and then an ability's name or another script's key. */
static const char KIND_LETTERS[KIND_COUNT] = {[KIND_MOTOR] = '-',
                                              [KIND_MOVEMENT] = 'm',
                                              [KIND_ABILITY] = 'a',
                                              [KIND_VIEW] = 'v',
                                              [KIND_SCENE] = 's'};
enum { SHARED_LETTER = 'c' };

static const char *slot_name(const Instance *instance) {
    const Script *script = instance_script(instance);
    return script->kind == KIND_SCENE     ? ""
           : script->kind == KIND_ABILITY ? instance->preset->name
                                          : script->key;
}

/* What play has changed outlasts the abilities that declared it. */
static const Value *shared_of(const Character *character) {
    static const Value none = {.type = GAIT_TYPE_TABLE};
    const Value *declared = value_get(&character->archetype->parts, "shared");
    return value_is_nil(declared) ? &none : declared;
}

static bool has_state(const Instance *instance) {
    return instance->self.reference && value_table(instance_script(instance)->state).count;
}

static bool has_any_state(World *world, Character *character) {
    FOR_EACH_INSTANCE(instance, character)
    if (has_state(instance)) return true;
    return character ? character->scripted.shared != 0
                     : world->scene.preset && has_state(&world->scene);
}

typedef struct Saving {
    Encoder encoder;
    Character *character;
    uint32_t slots;
} Saving;

/* Its count of entries is the last thing in a table's head, and is filled in afterwards. */
static size_t begin_table(Encoder *encoder, const void *address) {
    Value head = gait_table((GaitTable){0});
    write_head(encoder->writer, &head);
    encode_note_table(encoder, address);
    return encoder->writer->bytes.count;
}

static void end_table(Writer *writer, size_t start, uint32_t count) {
    if (!writer->failed) memcpy(writer->bytes.items + start - sizeof count, &count, sizeof count);
}

static const Value *declared_at(lua_State *L, int key, const Value *declared) {
    return lua_type(L, key) == LUA_TSTRING ? value_get(declared, lua_tostring(L, key)) : &NIL;
}

/* Returns how many it has written. */
static uint32_t write_fields(Encoder *encoder, int table, const Value *declared) {
    lua_State *L = encoder->L;
    SortedKeys keys;
    bind_sort_keys(L, table, &keys);
    uint32_t written = 0;
    size_t present = 0;
    for (lua_Integer i = 0, top = lua_gettop(L); i < keys.length + keys.count;
         i++, lua_settop(L, (int)top)) {
        if (i < keys.length)
            lua_pushinteger(L, i + 1);
        else
            lua_pushvalue(L, keys.others[i - keys.length].index);
        const Value *usual = declared_at(L, -1, declared);
        present += !value_is_nil(usual);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        if (!value_is_nil(usual) && encode_can_omit(encoder, (int)top + 2, usual)) continue;
        encode(encoder, (int)top + 1);
        encode(encoder, (int)top + 2);
        written++;
    }
    FOR_EACH_ENTRY(entry, present < value_table(declared).count ? declared : &NIL) {
        bind_push_value(L, &entry->key);
        bool is_unset = lua_rawget(L, table) == LUA_TNIL;
        lua_pop(L, 1);
        if (!is_unset) continue;
        write_head(encoder->writer, &entry->key);
        write_head(encoder->writer, &NIL);
        written++;
    }
    return written;
}

/* Other state may hold `shared` itself, and then its slot has to be there. */
static void write_slot(Saving *saving, char letter, const char *name, int32_t reference,
                       const Value *declared) {
    Encoder *encoder = &saving->encoder;
    lua_State *L = encoder->L;
    int table = lua_gettop(L) + 1;
    bind_push_ref(L, reference);
    bool is_shared = letter == SHARED_LETTER;
    if (!is_shared || !encode_can_omit(encoder, table, declared)) {
        char text[MAX_NAME_LENGTH + 2] = {letter};
        Value key = value_of_bytes(text, 1 + strlen(name));
        memcpy(text + 1, name, key.string.length - 1);
        size_t before = encoder->writer->bytes.count;
        write_head(encoder->writer, &key);
        size_t start = begin_table(encoder, is_shared ? lua_topointer(L, table) : NULL);
        uint32_t count = write_fields(encoder, table, declared);
        end_table(encoder->writer, start, count);
        if (count || is_shared) {
            saving->slots++;
        } else {
            encoder->writer->bytes.count = before;
            encoder->tables--;
        }
    }
    lua_settop(L, table - 1);
}

static void write_instance(Saving *saving, const Instance *instance) {
    const Script *script = instance_script(instance);
    if (has_state(instance))
        write_slot(saving, KIND_LETTERS[script->kind], slot_name(instance),
                   instance->self.reference, script->state);
}

static void write_slots(Saving *saving, size_t before) {
    Encoder *encoder = &saving->encoder;
    Character *character = saving->character;
    encoder->writer->bytes.count = before;
    encoder->tables = saving->slots = 0;
    sharing_begin(encoder->sharing);
    size_t start = begin_table(encoder, NULL);
    if (!character) write_instance(saving, &encoder->binding->world->scene);
    if (character && character->scripted.shared)
        write_slot(saving, SHARED_LETTER, "", character->scripted.shared, shared_of(character));
    FOR_EACH_INSTANCE(instance, character) write_instance(saving, instance);
    end_table(encoder->writer, start, saving->slots);
    if (!saving->slots) encoder->writer->bytes.count = before;
}

static void save(lua_State *L, void *context) {
    Saving *saving = context;
    Scratch *scratch = saving->encoder.sharing = bind_scratch(L);
    size_t before = saving->encoder.writer->bytes.count;
    saving->encoder.L = L;
    map_clear(&scratch->aliased);
    write_slots(saving, before);
    /* A table that is as declared has to be written after all if something else holds it too. */
    if (scratch->aliased.count) write_slots(saving, before);
    if (!saving->encoder.obstacle) return;
    lua_pushfstring(L, "holds %s, which is not plain data", saving->encoder.obstacle);
    lua_error(L);
}

static void blame(lua_State *L, void *context) {
    const Character *character = ((const Saving *)context)->character;
    bind_push_library(L, "refuse_state");
    bind_push_ref(L, REF_RAISED);
    bind_push_character(L, character ? character->motor.id : 0);
    lua_call(L, 3, 0);
}

GaitStatus bind_save_state(World *world, Character *character, Writer *writer, bool lenient) {
    if (!has_any_state(world, character)) return GAIT_OK;
    Saving saving = {{.binding = world->scripts,
                      .writer = writer,
                      .own = character ? character->motor.id : 0,
                      .leniency = lenient ? LENIENCY_NIL : LENIENCY_NONE},
                     .character = character};
    return bind_protect(world, save, &saving) ? bind_protect(world, blame, &saving) : GAIT_OK;
}

typedef struct Loading {
    Character *character;
    Reader state;
} Loading;

static void reset(lua_State *L, int32_t reference, const Value *declared) {
    bind_push_ref(L, reference);
    FOR_EACH_ENTRY(entry, declared) {
        bind_push_value(L, &entry->key);
        bind_push_value(L, &entry->value);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}

static void reset_all(lua_State *L, Character *character) {
    const Instance *scene = &bind_world_of(L, 1)->scene;
    if (!character && has_state(scene))
        reset(L, scene->self.reference, instance_script(scene)->state);
    FOR_EACH_INSTANCE(instance, character)
    if (has_state(instance)) reset(L, instance->self.reference, instance_script(instance)->state);
    if (!character || !character->scripted.shared) return;
    bind_push_ref(L, character->scripted.shared);
    bind_clear_table(L, lua_gettop(L), NULL);
    lua_pop(L, 1);
    reset(L, character->scripted.shared, shared_of(character));
}

static bool is_slot(const Instance *instance, GaitString name) {
    const char *own = slot_name(instance);
    return name.text[0] == KIND_LETTERS[instance_script(instance)->kind] &&
           strlen(own) == name.length - 1 && memcmp(own, name.text + 1, name.length - 1) == 0;
}

/* Pushes the table for a slot, or false if the current scripts have none. Returns the fields that
 * it may have, or NULL for any. */
static const Value *push_slot(lua_State *L, Character *character, Value key) {
    Instance *found = NULL, *scene = &bind_world_of(L, 1)->scene;
    if (value_text(&key) && key.string.length) {
        if (character && key.string.text[0] == SHARED_LETTER) {
            bind_push_shared(L, character);
            return NULL;
        }
        if (!character && is_slot(scene, key.string)) found = scene;
        FOR_EACH_INSTANCE(instance, character)
        if (is_slot(instance, key.string)) found = instance;
    }
    if (found)
        bind_push_self(L, character, found);
    else
        lua_pushboolean(L, false);
    return found ? instance_script(found)->state : &NIL;
}

/* Reads the head of a table that has only entries, and returns how many. */
static size_t read_entry_count(Reader *reader) {
    Value head;
    reader->failed |= read_head(reader, &head) || head.type != GAIT_TYPE_TABLE || head.table.length;
    return reader->failed ? 0 : head.table.count;
}

static void read_slot(Decoder *decoder, Character *character) {
    lua_State *L = decoder->L;
    Value key;
    read_head(&decoder->reader, &key);
    const Value *declared = push_slot(L, character, key);
    int table = lua_gettop(L);
    /* No state can hold a `self`. */
    if (declared)
        lua_pushboolean(L, false);
    else
        lua_pushvalue(L, table);
    decode_note_table(decoder);
    for (size_t left = read_entry_count(&decoder->reader); left > 0 && !decoder->reader.failed;
         left--) {
        decode_key(decoder);
        decode(decoder);
        if (!decoder->reader.failed &&
            (!declared || !value_is_nil(declared_at(L, table + 1, declared))))
            lua_rawset(L, table);
        lua_settop(L, table);
    }
    lua_pop(L, 1);
}

static void load(lua_State *L, void *context) {
    const Loading *loading = context;
    Character *character = loading->character;
    if (character) self_unstash_all(L, character);
    reset_all(L, character);
    if (!reader_left(&loading->state)) return;
    lua_createtable(L, 8, 0);
    Decoder decoder = {L, loading->state, lua_gettop(L),
                       .own = character ? character->motor.id : 0};
    lua_pushboolean(L, false);
    decode_note_table(&decoder);
    for (size_t left = read_entry_count(&decoder.reader); left > 0 && !decoder.reader.failed;
         left--)
        read_slot(&decoder, character);
}

void bind_load_state(World *world, Character *character, Reader state) {
    bool may_have_self_tables =
        !character || character->identity.handle || has_any_state(world, character);
    if (may_have_self_tables || reader_left(&state))
        world_defer_failure(world, bind_protect(world, load, &(Loading){character, state}));
}
