/* Scripts' plain data as bytes, and back. The same data always gives the same bytes. */
#include "bind/keys.h"
#include "bind/open.h"
#include "bind/values.h"

#include <string.h>
#include <xxhash.h>

enum { MAX_DEPTH = 64, MAX_BYTES = 256 << 20 };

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

typedef struct Encoder {
    lua_State *L;
    Binding *binding;
    Writer *writer;
    int seen; /* the stack index of a table of tables' numbers; 0 to copy a table met twice */
    uint32_t tables;
    bool lenient; /* what is not plain data becomes nil */
} Encoder;

static void encode(Encoder *encoder, int index, int depth);

static void write_marked(Writer *writer, Mark mark, const void *bytes, size_t size) {
    write_u8(writer, mark);
    write_bytes(writer, bytes, size);
}

static void refuse(const Encoder *encoder, const char *what) {
    if (!encoder->lenient) luaL_error(encoder->L, "holds %s, which is not plain data", what);
    write_u8(encoder->writer, MARK_NIL);
}

static bool encode_if_seen(Encoder *encoder, int table) {
    lua_State *L = encoder->L;
    lua_pushvalue(L, table);
    bool seen = lua_rawget(L, encoder->seen) != LUA_TNIL;
    uint32_t number = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (seen) {
        write_marked(encoder->writer, MARK_SAME_TABLE, &number, sizeof number);
        return true;
    }
    lua_pushvalue(L, table);
    lua_pushinteger(L, ++encoder->tables);
    lua_rawset(L, encoder->seen);
    return false;
}

/* Two counts; the values from 1 up to the first nil; then the other keys with their values. */
static void encode_table(Encoder *encoder, int table, int depth) {
    lua_State *L = encoder->L;
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (depth > MAX_DEPTH || lua_getmetatable(L, table)) {
        lua_settop(L, top);
        refuse(encoder,
               depth > MAX_DEPTH ? "tables nested over 64 deep" : "a table with a metatable");
        return;
    }
    if (encoder->seen && encode_if_seen(encoder, table)) return;
    lua_Integer length = 0;
    for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; length++) lua_pop(L, 1);
    SortedKeys sorted;
    bind_sort_keys(L, table, length, &sorted);
    uint32_t counts[2] = {(uint32_t)length, (uint32_t)sorted.count};
    write_marked(encoder->writer, MARK_TABLE, counts, sizeof counts);
    for (lua_Integer i = 1; i <= length + sorted.count; i++) {
        if (i <= length) {
            lua_pushinteger(L, i);
        } else {
            lua_pushvalue(L, sorted.keys[i - length - 1].index);
            encode(encoder, lua_gettop(L), depth + 1);
        }
        lua_rawget(L, table);
        encode(encoder, lua_gettop(L), depth + 1);
        lua_pop(L, 1);
    }
    lua_settop(L, top);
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
    lua_Integer whole = lua_tointeger(encoder->L, index);
    lua_Number number = lua_tonumber(encoder->L, index);
    if (isnan(number)) number = NAN; /* processors differ in the NaNs that they make */
    if (lua_isinteger(encoder->L, index))
        write_marked(encoder->writer, MARK_INTEGER, &whole, sizeof whole);
    else
        write_marked(encoder->writer, MARK_NUMBER, &number, sizeof number);
}

static void encode(Encoder *encoder, int index, int depth) {
    lua_State *L = encoder->L;
    guard_poll(encoder->binding->guard, L);
    if (encoder->writer->bytes.count > MAX_BYTES) luaL_error(L, "holds more than 256 MB");
    switch (lua_type(L, index)) {
    case LUA_TNIL: write_u8(encoder->writer, MARK_NIL); break;
    case LUA_TBOOLEAN: write_u8(encoder->writer, MARK_FALSE + lua_toboolean(L, index)); break;
    case LUA_TNUMBER: encode_number(encoder, index); break;
    case LUA_TSTRING: {
        uint32_t length = (uint32_t)lua_rawlen(L, index);
        write_marked(encoder->writer, MARK_STRING, &length, sizeof length);
        write_bytes(encoder->writer, lua_tostring(L, index), length);
        break;
    }
    case LUA_TTABLE: encode_table(encoder, index, depth); break;
    case LUA_TUSERDATA: encode_userdata(encoder, index); break;
    default: refuse(encoder, lua_isfunction(L, index) ? "a function" : "a coroutine"); break;
    }
}

/* encode(world, value, keep_sharing, lenient) -> string. With `keep_sharing`, a table that is met
 * twice is one table again when decoded. Its errors have no position. */
static int l_encode(lua_State *L) {
    Binding *binding = bind_check_binding(L, 1);
    Encoder encoder = {L, binding, &binding->scratch, .lenient = lua_toboolean(L, 4)};
    lua_settop(L, 4);
    if (lua_toboolean(L, 3)) {
        lua_newtable(L);
        encoder.seen = lua_gettop(L);
    }
    binding->scratch.bytes.count = 0;
    binding->scratch.failed = false;
    encode(&encoder, 2, 0);
    if (binding->scratch.failed) bind_check_status(L, GAIT_NO_MEMORY, "snapshot");
    lua_pushlstring(L, (const char *)binding->scratch.bytes.items, binding->scratch.bytes.count);
    return 1;
}

enum { DECODE_RESOLVE = 2, DECODE_TABLES };

static void decode(lua_State *L, Reader *reader, int depth);

static void decode_table(lua_State *L, Reader *reader, int depth) {
    uint32_t length = read_count(reader), others = read_count(reader);
    reader->failed |= depth > MAX_DEPTH;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, (int)length, (int)others);
    lua_pushvalue(L, -1);
    lua_rawseti(L, DECODE_TABLES, (lua_Integer)lua_rawlen(L, DECODE_TABLES) + 1);
    for (uint64_t i = 1; i <= (uint64_t)length + others; i++) {
        if (i <= length)
            lua_pushinteger(L, (lua_Integer)i);
        else
            decode(L, reader, depth + 1);
        decode(L, reader, depth + 1);
        if (lua_isnil(L, -2))
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
}

static void decode_handle(lua_State *L, Reader *reader) {
    uint32_t id = read_u32(reader);
    uint8_t tag = read_u8(reader);
    reader->failed |= tag > TAG_CAMERA;
    lua_pushvalue(L, DECODE_RESOLVE);
    lua_pushstring(L, tag_names[reader->failed ? TAG_WORLD : tag] + strlen("gait."));
    lua_pushinteger(L, id);
    lua_pushboolean(L, read_u8(reader));
    lua_call(L, 3, 1);
}

static void decode(lua_State *L, Reader *reader, int depth) {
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
    case MARK_TABLE: decode_table(L, reader, depth); break;
    case MARK_SAME_TABLE: lua_rawgeti(L, DECODE_TABLES, read_u32(reader)); break;
    default: reader->failed = true;
    }
    if (reader->failed) bind_fail(L, "the scripts' data is damaged");
}

/* decode(bytes, resolve) -> value. resolve(kind, id, alive) gives what stands for each handle. */
static int l_decode(lua_State *L) {
    size_t size;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &size);
    lua_settop(L, DECODE_RESOLVE);
    lua_newtable(L);
    decode(L, &(Reader){bytes, bytes + size, false}, 0);
    return 1;
}

/* sorted_keys(table) -> its keys as a list, in their fixed order */
static int l_sorted_keys(lua_State *L) {
    SortedKeys sorted;
    if (!lua_istable(L, 1)) bind_fail_value(L, 1, "what is iterated over", "a table");
    lua_settop(L, 1);
    lua_Integer length = 0;
    for (; lua_rawgeti(L, 1, length + 1) != LUA_TNIL; length++) lua_pop(L, 1);
    bind_sort_keys(L, 1, length, &sorted);
    lua_createtable(L, (int)length + sorted.count, 0);
    for (lua_Integer i = 1; i <= length + sorted.count; i++) {
        if (i <= length)
            lua_pushinteger(L, i);
        else
            lua_pushvalue(L, sorted.keys[i - length - 1].index);
        lua_rawseti(L, -2, i);
    }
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
    static const luaL_Reg functions[] = {{"encode", l_encode},
                                         {"decode", l_decode},
                                         {"sorted_keys", l_sorted_keys},
                                         {"digest", l_digest},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
