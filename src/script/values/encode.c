#include "script/values/encode.h"

#include "script/sandbox/weak_table.h"
#include "script/values/keys.h"
#include "script/values/open.h"
#include "script/values/spline.h"
#include "script/values/values.h"

#include <xxhash.h>

enum { MAX_BYTES = 256 << 20, MAX_GIVEN_ITEMS = 1000000, KEPT_SLOTS = 1024 };

/* Among the numbers of the tables that have been met. */
#define OMITTED ((uint64_t)1 << 32)

/* Their addresses are keys in the registry. */
static const char SCRATCH, THAWED, BOX;

Scratch *bind_scratch(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &SCRATCH);
    Scratch *scratch = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return scratch;
}

void sharing_begin(Scratch *sharing) {
    if (sharing->seen.capacity > KEPT_SLOTS) map_free(&sharing->seen);
    map_clear(&sharing->seen);
}

static const char *to_userdata(lua_State *L, int index, const Binding *binding, Value *out) {
    const void *memory = lua_touserdata(L, index);
    Tag tag = bind_tag_of(L, index);
    if (tag == TAG_NONE) return "a userdata";
    if (tag <= TAG_CAMERA && binding && ((const Handle *)memory)->binding != binding)
        return "a handle from another world";
    *out = tag == TAG_VEC      ? gait_vec(((const VecValue *)memory)->value)
           : tag == TAG_QUAT   ? value_of_rotation(((const QuatValue *)memory)->value)
           : tag == TAG_SPLINE ? gait_spline(bind_spline_of(L, index)->def)
                               : handle_value(memory);
    return NULL;
}

const char *bind_to_scalar(lua_State *L, int index, const Binding *binding, Value *out) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: *out = NIL; return NULL;
    case LUA_TBOOLEAN: *out = gait_boolean(lua_toboolean(L, index)); return NULL;
    case LUA_TNUMBER:
        *out = lua_isinteger(L, index) ? gait_integer(lua_tointeger(L, index))
                                       : gait_number(lua_tonumber(L, index));
        return NULL;
    case LUA_TSTRING:
        out->type = GAIT_TYPE_STRING;
        out->string.text = lua_tolstring(L, index, &out->string.length);
        return NULL;
    case LUA_TTABLE: return "a table";
    case LUA_TFUNCTION: return "a function";
    case LUA_TTHREAD: return "a coroutine";
    default: return to_userdata(L, index, binding, out);
    }
}

static void refuse(Encoder *encoder, const char *obstacle) {
    Value substitute = encoder->leniency == LENIENCY_FALSE ? gait_boolean(false) : NIL;
    if (encoder->leniency)
        write_head(encoder->writer, &substitute);
    else
        encoder->obstacle = obstacle;
}

static void set_in(Encoder *encoder, Map *map, const void *address, uint64_t value) {
    encoder->writer->failed |= !map_set(map, (uintptr_t)address, value);
}

void encode_note_table(Encoder *encoder, const void *address) {
    encoder->tables++;
    if (address && encoder->sharing)
        set_in(encoder, &encoder->sharing->seen, address, encoder->tables);
}

static bool encode_if_seen(Encoder *encoder, const void *address) {
    uint64_t number = encoder->sharing ? map_get(&encoder->sharing->seen, (uintptr_t)address) : 0;
    if (number == OMITTED) set_in(encoder, &encoder->sharing->aliased, address, 1);
    if (!number || number == OMITTED) return false;
    write_repeated_table(encoder->writer, (uint32_t)number);
    return true;
}

static void encode_within(Encoder *encoder, int index, int depth);

static void encode_items(Encoder *encoder, int table, int depth) {
    lua_State *L = encoder->L;
    SortedKeys keys;
    bind_sort_keys(L, table, &keys);
    Value head =
        gait_table((GaitTable){.length = (size_t)keys.length, .count = (size_t)keys.count});
    write_head(encoder->writer, &head);
    int top = lua_gettop(L);
    for (lua_Integer i = 1; i <= keys.length && !encoder->obstacle; i++) {
        lua_rawgeti(L, table, i);
        encode_within(encoder, top + 1, depth);
        lua_settop(L, top);
    }
    for (const SortedKey *key = keys.others; key < keys.others + keys.count && !encoder->obstacle;
         key++) {
        encode_within(encoder, key->index, depth);
        lua_pushvalue(L, key->index);
        lua_rawget(L, table);
        encode_within(encoder, top + 1, depth);
        lua_settop(L, top);
    }
}

/* Pushes the table that a frozen one shows, if it is one. */
static bool push_thawed(lua_State *L, int table) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &THAWED);
    lua_pushvalue(L, table);
    return lua_rawget(L, -2) == LUA_TTABLE;
}

/* It may leave values on the stack. */
static void encode_table(Encoder *encoder, int table, int depth) {
    lua_State *L = encoder->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (encoder->binding) guard_poll(encoder->binding->guard, L);
    if (depth >= VALUE_MAX_DEPTH) {
        refuse(encoder, "tables nested over 64 deep");
    } else if (lua_getmetatable(L, table)) {
        if (encoder->is_for_value && push_thawed(L, table))
            encode_table(encoder, lua_gettop(L), depth);
        else
            refuse(encoder, "a table with a metatable");
    } else if (!encode_if_seen(encoder, lua_topointer(L, table))) {
        encode_note_table(encoder, lua_topointer(L, table));
        encode_items(encoder, table, depth + 1);
    }
}

static void encode_within(Encoder *encoder, int index, int depth) {
    if (encoder->writer->bytes.count > MAX_BYTES) encoder->obstacle = "more than 256 MB";
    if (encoder->is_for_value && ++encoder->items > MAX_GIVEN_ITEMS)
        encoder->obstacle = "over a million items, or a cycle";
    if (encoder->obstacle) return;
    if (lua_istable(encoder->L, index)) {
        encode_table(encoder, index, depth);
        return;
    }
    Value value;
    const char *obstacle = bind_to_scalar(encoder->L, index, encoder->binding, &value);
    if (!obstacle && encoder->refuses_nan && value.type == GAIT_TYPE_NUMBER && isnan(value.number))
        obstacle = "NaN";
    if (obstacle) {
        refuse(encoder, obstacle);
        return;
    }
    bool is_characters = value.type == GAIT_TYPE_CHARACTER || value.type == GAIT_TYPE_CAMERA;
    if (is_characters && !value.handle.removed && value.handle.id == encoder->own)
        value.handle.id = 0;
    write_head(encoder->writer, &value);
}

void encode(Encoder *encoder, int index) {
    int top = lua_gettop(encoder->L);
    encode_within(encoder, index, 0);
    lua_settop(encoder->L, top);
}

/* What a table has for the key at an index; NULL for nothing. */
static const Value *value_at(lua_State *L, int index, const Value *table) {
    Value key;
    if (bind_to_scalar(L, index, NULL, &key)) return NULL;
    if (key.type == GAIT_TYPE_INTEGER && key.integer >= 1 &&
        (uint64_t)key.integer <= table->table.length)
        return &table->table.items[key.integer - 1];
    FOR_EACH_ENTRY(entry, table)
    if (value_equal(&entry->key, &key)) return &entry->value;
    return NULL;
}

static bool equals(const Encoder *encoder, int index, const Value *usual) {
    lua_State *L = encoder->L;
    Value value;
    if (usual->type != GAIT_TYPE_TABLE)
        return !bind_to_scalar(L, index, NULL, &value) && value_equal(&value, usual);
    if (!lua_istable(L, index) ||
        map_get(&encoder->sharing->aliased, (uintptr_t)lua_topointer(L, index)))
        return false;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int top = lua_gettop(L);
    size_t count = 0;
    bool same = !lua_getmetatable(L, index);
    for (lua_pushnil(L); same && lua_next(L, index); lua_pop(L, 1), count++) {
        const Value *item = value_at(L, top + 1, usual);
        same = item && equals(encoder, top + 2, item);
    }
    lua_settop(L, top);
    return same && count == usual->table.length + usual->table.count;
}

static void note_omitted(Encoder *encoder, int table) {
    lua_State *L = encoder->L;
    const void *address = lua_topointer(L, table);
    if (map_get(&encoder->sharing->seen, (uintptr_t)address))
        set_in(encoder, &encoder->sharing->aliased, address, 1);
    else
        set_in(encoder, &encoder->sharing->seen, address, OMITTED);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_istable(L, -1)) note_omitted(encoder, lua_gettop(L));
}

bool encode_can_omit(Encoder *encoder, int index, const Value *usual) {
    if (!equals(encoder, index, usual)) return false;
    if (usual->type == GAIT_TYPE_TABLE) note_omitted(encoder, index);
    return true;
}

static int l_free_box(lua_State *L) {
    value_free(lua_touserdata(L, 1));
    return 0;
}

Value *bind_new_box(lua_State *L) {
    Value *value = lua_newuserdatauv(L, sizeof *value, 0);
    *value = NIL;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &BOX);
    lua_setmetatable(L, -2);
    return value;
}

const char *bind_to_plain(lua_State *L, int index, Encoder options, Value *out) {
    enum { BYTES_IN_MEMORY_PER_BYTE = 8, WORTH_TELLING = 1 << 14 };
    if (!lua_istable(L, index)) return bind_to_scalar(L, index, options.binding, out);
    index = lua_absindex(L, index);
    Value *box = bind_new_box(L);
    Writer *writer = options.writer = &bind_scratch(L)->writer;
    options.L = L;
    options.is_for_value = true;
    writer_clear(writer);
    encode(&options, index);
    if (options.obstacle) return options.obstacle;
    Reader reader = reader_of(writer->bytes.items, writer->failed ? 0 : writer->bytes.count);
    *out = *box = read_value(&reader);
    if (reader.failed) return "two keys that are equal";
    /* The collector does not know how large a box is. */
    if (writer->bytes.count > WORTH_TELLING && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, (int)(writer->bytes.count * BYTES_IN_MEMORY_PER_BYTE >> 10));
    return NULL;
}

Value bind_check_plain(lua_State *L, int index, const char *what) {
    Value value;
    const char *obstacle =
        bind_to_plain(L, index, (Encoder){.binding = bind_binding_of(L, 1)}, &value);
    if (obstacle) bind_fail(L, "%s must be plain data, without %s", what, obstacle);
    return value;
}

Value bind_take_plain(lua_State *L, int index, const char *what) {
    Value value = bind_check_plain(L, index, what);
    if (value.type != GAIT_TYPE_TABLE) {
        bind_check(L, value_copy(&value, &value));
        return value;
    }
    *(Value *)lua_touserdata(L, -1) = NIL;
    lua_pop(L, 1);
    return value;
}

/* encode(world, value, keep_sharing, lenient) -> string. With `keep_sharing`, a table that is met
 * twice is one table again when decoded. With `lenient`, what is not plain data becomes nil. Its
 * errors have no position. */
static int l_encode(lua_State *L) {
    Scratch *scratch = bind_scratch(L);
    Encoder encoder = {.L = L,
                       .binding = bind_check_binding(L, 1),
                       .writer = &scratch->writer,
                       .sharing = lua_toboolean(L, 3) ? scratch : NULL,
                       .leniency = lua_toboolean(L, 4) ? LENIENCY_NIL : LENIENCY_NONE};
    lua_settop(L, 2);
    sharing_begin(scratch);
    writer_clear(encoder.writer);
    encode(&encoder, 2);
    if (encoder.obstacle) {
        lua_pushfstring(L, "holds %s, which is not plain data", encoder.obstacle);
        return lua_error(L);
    }
    if (encoder.writer->failed) bind_check(L, GAIT_NO_MEMORY);
    lua_pushlstring(L, (const char *)encoder.writer->bytes.items, encoder.writer->bytes.count);
    return 1;
}

/* hash(text) -> a 64-bit hash, as an integer */
static int l_hash_bytes(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)XXH3_64bits(text, size));
    return 1;
}

static int l_free_scratch(lua_State *L) {
    Scratch *scratch = lua_touserdata(L, 1);
    memory_free(scratch->writer.bytes.items);
    memory_free(scratch->text.items);
    map_free(&scratch->seen);
    map_free(&scratch->aliased);
    *scratch = (Scratch){0};
    return 0;
}

static void push_finalizing(lua_State *L, lua_CFunction finalizer) {
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, finalizer);
    lua_setfield(L, -2, "__gc");
}

static void create_scratch(lua_State *L) {
    *(Scratch *)lua_newuserdatauv(L, sizeof(Scratch), 0) = (Scratch){0};
    push_finalizing(L, l_free_scratch);
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &SCRATCH);
    push_finalizing(L, l_free_box);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BOX);
    bind_new_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &THAWED);
}

void bind_open_encode(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"encode", l_encode}, {"hash_bytes", l_hash_bytes}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    if (!bind_scratch(L)) create_scratch(L);
    /* From each frozen table to the one that it shows. */
    lua_rawgetp(L, LUA_REGISTRYINDEX, &THAWED);
    lua_setfield(L, -2, "thawed");
}
