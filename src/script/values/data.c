/* Scripts' plain data as bytes, and back. The same data always gives the same bytes. */
#include "script/open.h"
#include "script/values/keys.h"
#include "script/values/values.h"

#include <string.h>
#include <xxhash.h>

enum { MAX_DEPTH = 64, MAX_BYTES = 256 << 20, FIRST_MET_SLOTS = 128 };

/* Stored in snapshots: append only. */
typedef enum Mark {
    MARK_NIL,
    MARK_FALSE,
    MARK_TRUE,
    MARK_INTEGER,
    MARK_NUMBER,
    MARK_STRING,
    MARK_VEC,
    MARK_QUAT,
    MARK_HANDLE,
    MARK_TABLE,
    MARK_SAME_TABLE, /* the nth table met, again */
} Mark;

/* The tables that have been met, numbered from 1: a hash table by address, at most half full. */
typedef struct Met {
    struct MetTable {
        const void *address;
        uint32_t number;
    } * slots;
    uint32_t count, capacity;
    int keeper; /* the stack index of the userdata that holds the slots, once there are many */
} Met;

typedef struct Encoder {
    lua_State *L;
    Binding *binding;
    Writer *writer;
    Met *met;     /* NULL to copy a table that is met twice */
    bool lenient; /* what is not plain data becomes nil */
} Encoder;

static void encode(const Encoder *encoder, int type, int index, int depth);

static void write_marked(Writer *writer, Mark mark, const void *bytes, size_t size) {
    write_u8(writer, mark);
    write_bytes(writer, bytes, size);
}

static void refuse(const Encoder *encoder, const char *what) {
    if (!encoder->lenient) luaL_error(encoder->L, "holds %s, which is not plain data", what);
    write_u8(encoder->writer, MARK_NIL);
}

static struct MetTable *slot_for(const Met *met, const void *address) {
    uint32_t place = (uint32_t)((uintptr_t)address * 0x9E3779B97F4A7C15u >> 32);
    struct MetTable *slot;
    do slot = &met->slots[place++ & (met->capacity - 1)];
    while (slot->address && slot->address != address);
    return slot;
}

static void grow_met(lua_State *L, Met *met) {
    Met old = *met;
    met->capacity *= 2;
    size_t size = met->capacity * sizeof *met->slots;
    met->slots = memset(lua_newuserdatauv(L, size, 0), 0, size);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].address) *slot_for(met, old.slots[i].address) = old.slots[i];
    lua_replace(L, met->keeper);
}

static bool encode_if_met(const Encoder *encoder, int table) {
    Met *met = encoder->met;
    if (2 * met->count == met->capacity) grow_met(encoder->L, met);
    const void *address = lua_topointer(encoder->L, table);
    struct MetTable *slot = slot_for(met, address);
    if (slot->address) {
        write_marked(encoder->writer, MARK_SAME_TABLE, &slot->number, sizeof slot->number);
        return true;
    }
    *slot = (struct MetTable){address, ++met->count};
    return false;
}

static void encode_string(const Encoder *encoder, int index) {
    size_t size;
    const char *text = lua_tolstring(encoder->L, index, &size);
    uint32_t length = (uint32_t)size;
    write_marked(encoder->writer, MARK_STRING, &length, sizeof length);
    write_bytes(encoder->writer, text, length);
}

/* Two counts; the values from 1 up to the first nil; then the other keys with their values. */
static void encode_items(const Encoder *encoder, int table, int depth) {
    lua_State *L = encoder->L;
    SortedKeys keys;
    bind_sort_keys(L, table, &keys);
    uint32_t counts[2] = {(uint32_t)keys.length, (uint32_t)keys.count};
    write_marked(encoder->writer, MARK_TABLE, counts, sizeof counts);
    int top = lua_gettop(L);
    for (lua_Integer i = 1; i <= keys.length; i++) {
        encode(encoder, lua_rawgeti(L, table, i), top + 1, depth);
        lua_settop(L, top);
    }
    for (const SortedKey *key = keys.others; key < keys.others + keys.count; key++) {
        encode(encoder, lua_type(L, key->index), key->index, depth);
        lua_pushvalue(L, key->index);
        encode(encoder, lua_rawget(L, table), top + 1, depth);
        lua_settop(L, top);
    }
}

/* It may leave values on the stack. */
static void encode_table(const Encoder *encoder, int table, int depth) {
    guard_poll(encoder->binding->guard, encoder->L);
    luaL_checkstack(encoder->L, LUA_MINSTACK, NULL);
    if (depth > MAX_DEPTH)
        refuse(encoder, "tables nested over 64 deep");
    else if (lua_getmetatable(encoder->L, table))
        refuse(encoder, "a table with a metatable");
    else if (!encoder->met || !encode_if_met(encoder, table))
        encode_items(encoder, table, depth + 1);
}

static void encode_userdata(const Encoder *encoder, int index) {
    const void *memory = lua_touserdata(encoder->L, index);
    const Handle *handle = memory;
    Tag tag = bind_tag_of(encoder->L, index);
    if (tag == TAG_VEC) {
        write_marked(encoder->writer, MARK_VEC, &((const VecValue *)memory)->value, sizeof(Point));
    } else if (tag == TAG_QUAT) {
        write_marked(encoder->writer, MARK_QUAT, &((const QuatValue *)memory)->value,
                     sizeof(versors));
    } else if (tag == TAG_NONE || handle->binding != encoder->binding) {
        refuse(encoder, tag == TAG_NONE ? "a userdata" : "a handle from another world");
    } else {
        write_marked(encoder->writer, MARK_HANDLE, &handle->id, sizeof handle->id);
        write_u8(encoder->writer, (uint8_t)tag);
        write_u8(encoder->writer, handle->alive);
    }
}

static void encode_number(const Encoder *encoder, int index) {
    if (lua_isinteger(encoder->L, index)) {
        lua_Integer whole = lua_tointeger(encoder->L, index);
        write_marked(encoder->writer, MARK_INTEGER, &whole, sizeof whole);
        return;
    }
    lua_Number number = lua_tonumber(encoder->L, index);
    if (isnan(number)) number = NAN; /* processors differ in the NaNs that they make */
    write_marked(encoder->writer, MARK_NUMBER, &number, sizeof number);
}

/* `type` is that of the value at `index`. */
static void encode(const Encoder *encoder, int type, int index, int depth) {
    lua_State *L = encoder->L;
    if (encoder->writer->bytes.count > MAX_BYTES) luaL_error(L, "holds more than 256 MB");
    switch (type) {
    case LUA_TNIL: write_u8(encoder->writer, MARK_NIL); break;
    case LUA_TBOOLEAN: write_u8(encoder->writer, MARK_FALSE + lua_toboolean(L, index)); break;
    case LUA_TNUMBER: encode_number(encoder, index); break;
    case LUA_TSTRING: encode_string(encoder, index); break;
    case LUA_TTABLE: encode_table(encoder, index, depth); break;
    case LUA_TUSERDATA: encode_userdata(encoder, index); break;
    default: refuse(encoder, type == LUA_TFUNCTION ? "a function" : "a coroutine"); break;
    }
}

/* encode(world, value, keep_sharing, lenient) -> string. With `keep_sharing`, a table that is met
 * twice is one table again when decoded. Its errors have no position. */
static int l_encode(lua_State *L) {
    Binding *binding = bind_check_binding(L, 1);
    struct MetTable slots[FIRST_MET_SLOTS] = {0};
    Met met = {slots, .capacity = FIRST_MET_SLOTS, .keeper = 5};
    Encoder encoder = {L, binding, &binding->scratch, lua_toboolean(L, 3) ? &met : NULL,
                       lua_toboolean(L, 4)};
    lua_settop(L, met.keeper);
    writer_clear(&binding->scratch);
    encode(&encoder, lua_type(L, 2), 2, 0);
    if (binding->scratch.failed) bind_check_status(L, GAIT_NO_MEMORY, "snapshot");
    lua_pushlstring(L, (const char *)binding->scratch.bytes.items, binding->scratch.bytes.count);
    return 1;
}

/* Stack indices: the function that gives handles, and the list of the tables made so far. */
enum { DECODE_RESOLVE = 2, DECODE_TABLES };

typedef struct Decoder {
    lua_State *L;
    Reader reader;
    lua_Integer tables;
} Decoder;

static Mark decode(Decoder *decoder, int depth);

/* Whether the value on top of the stack is one that the encoder takes as a key. */
static bool is_key(lua_State *L, Mark mark) {
    if (mark == MARK_NUMBER) return !isnan(lua_tonumber(L, -1));
    return (mark >= MARK_FALSE && mark <= MARK_STRING) || mark == MARK_HANDLE;
}

static void decode_table(Decoder *decoder, int depth) {
    lua_State *L = decoder->L;
    Reader *reader = &decoder->reader;
    uint32_t length = read_count(reader), others = read_count(reader);
    reader->failed |= depth > MAX_DEPTH;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, (int)length, (int)others);
    lua_pushvalue(L, -1);
    lua_rawseti(L, DECODE_TABLES, ++decoder->tables);
    for (lua_Integer i = 1; i <= length; i++) {
        decode(decoder, depth + 1);
        lua_rawseti(L, -2, i);
    }
    for (; others > 0; others--) {
        bool has_key = is_key(L, decode(decoder, depth + 1));
        reader->failed |= !has_key;
        decode(decoder, depth + 1);
        lua_rawset(L, -3);
    }
}

static void decode_handle(lua_State *L, Reader *reader) {
    uint32_t id = read_u32(reader);
    uint8_t tag = read_u8(reader), alive = read_u8(reader);
    reader->failed |= tag > TAG_CAMERA || !lua_isfunction(L, DECODE_RESOLVE);
    if (reader->failed) return;
    lua_pushvalue(L, DECODE_RESOLVE);
    lua_pushstring(L, tag_names[tag] + strlen("gait."));
    lua_pushinteger(L, id);
    lua_pushboolean(L, alive);
    lua_call(L, 3, 1);
}

/* Pushes the next value. */
static Mark decode(Decoder *decoder, int depth) {
    lua_State *L = decoder->L;
    Reader *reader = &decoder->reader;
    union {
        lua_Integer whole;
        lua_Number number;
        Point point;
        versors rotation;
    } value;
    uint8_t mark = read_u8(reader);
    switch (reader->failed ? UINT8_MAX : mark) {
    case MARK_NIL: lua_pushnil(L); break;
    case MARK_FALSE:
    case MARK_TRUE: lua_pushboolean(L, mark == MARK_TRUE); break;
    case MARK_INTEGER:
        read_bytes(reader, &value, sizeof value.whole);
        lua_pushinteger(L, value.whole);
        break;
    case MARK_NUMBER:
        read_bytes(reader, &value, sizeof value.number);
        lua_pushnumber(L, value.number);
        break;
    case MARK_STRING: {
        uint32_t length = read_count(reader);
        lua_pushlstring(L, (const char *)read_span(reader, length), length);
        break;
    }
    case MARK_VEC:
        read_bytes(reader, &value, sizeof value.point);
        bind_push_point(L, value.point);
        break;
    case MARK_QUAT:
        read_bytes(reader, &value, sizeof value.rotation);
        reader->failed |= !field_accepts(&(Field){.type = FIELD_QUAT}, &value.rotation);
        bind_push_quat(L, value.rotation);
        break;
    case MARK_HANDLE: decode_handle(L, reader); break;
    case MARK_TABLE: decode_table(decoder, depth); break;
    case MARK_SAME_TABLE:
        reader->failed |= lua_rawgeti(L, DECODE_TABLES, read_u32(reader)) == LUA_TNIL;
        break;
    default: reader->failed = true;
    }
    if (reader->failed) bind_fail(L, "restore: the scripts' part of the snapshot is damaged");
    return mark;
}

/* decode(bytes, resolve) -> value. resolve(kind, id, alive) gives what stands for each handle. */
static int l_decode(lua_State *L) {
    enum { USUAL_BYTES_A_TABLE = 24 };
    size_t size;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &size);
    lua_settop(L, DECODE_RESOLVE);
    lua_createtable(L, size < 4096 ? (int)size / USUAL_BYTES_A_TABLE : 0, 0);
    decode(&(Decoder){L, {bytes, bytes + size, false}, 0}, 0);
    return 1;
}

/* digest(text) -> a 64-bit hash, as an integer */
static int l_digest(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)XXH3_64bits(text, size));
    return 1;
}

void bind_open_data(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"encode", l_encode}, {"decode", l_decode}, {"digest", l_digest}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
