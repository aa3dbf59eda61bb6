#include "script/values/decode.h"

#include "script/values/open.h"
#include "script/values/spline.h"
#include "script/values/values.h"

static void push_table(lua_State *L, const Value *value) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, (int)value->table.length, (int)value->table.count);
    FOR_EACH_ITEM(item, value) {
        bind_push_value(L, item);
        lua_rawseti(L, -2, item - value->table.items + 1);
    }
    FOR_EACH_ENTRY(entry, value) {
        bind_push_value(L, &entry->key);
        bind_push_value(L, &entry->value);
        lua_rawset(L, -3);
    }
}

int bind_push_value(lua_State *L, const Value *value) {
    switch (value->type) {
    case GAIT_TYPE_NIL: lua_pushnil(L); break;
    case GAIT_TYPE_BOOLEAN: lua_pushboolean(L, value->boolean); break;
    case GAIT_TYPE_INTEGER: lua_pushinteger(L, value->integer); break;
    case GAIT_TYPE_NUMBER: lua_pushnumber(L, value->number); break;
    case GAIT_TYPE_STRING: lua_pushlstring(L, value->string.text, value->string.length); break;
    case GAIT_TYPE_VEC: bind_push_point(L, value->vec); break;
    case GAIT_TYPE_QUAT: bind_push_quat(L, rotation_of_value(value)); break;
    case GAIT_TYPE_SPLINE: bind_push_spline(L, &value->spline); break;
    case GAIT_TYPE_TABLE: push_table(L, value); break;
    default: bind_push_handle(L, *value);
    }
    return 1;
}

void decode_note_table(Decoder *decoder) {
    lua_rawseti(decoder->L, decoder->tables, ++decoder->count);
}

static void push_head(Decoder *decoder, Value head) {
    if (value_is_handle(&head) && decoder->has_no_world) {
        decoder->reader.failed = true;
        head = NIL;
    }
    if (value_is_handle(&head) && head.type != GAIT_TYPE_WORLD && decoder->makes_placeholders) {
        bind_push_dead_handle(decoder->L, head)->is_placeholder = !head.handle.removed;
        return;
    }
    if ((head.type == GAIT_TYPE_CHARACTER || head.type == GAIT_TYPE_CAMERA) && head.handle.id == 0)
        head.handle.id = decoder->own;
    bind_push_value(decoder->L, &head);
}

void decode_key(Decoder *decoder) {
    Value head;
    read_head(&decoder->reader, &head);
    decoder->reader.failed |= !value_is_key(&head);
    push_head(decoder, decoder->reader.failed ? NIL : head);
}

static void decode_within(Decoder *decoder, int depth);

static void decode_table(Decoder *decoder, GaitTable counts, int depth) {
    enum { MAX_RESERVED = 1 << 12 }; /* a count is not to be trusted with memory */
    lua_State *L = decoder->L;
    Reader *reader = &decoder->reader;
    reader->failed |= depth > VALUE_MAX_DEPTH + 2;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, counts.length < MAX_RESERVED ? (int)counts.length : 0,
                    counts.count < MAX_RESERVED ? (int)counts.count : 0);
    lua_pushvalue(L, -1);
    decode_note_table(decoder);
    for (size_t i = 1; i <= counts.length && !reader->failed; i++) {
        decode_within(decoder, depth + 1);
        lua_rawseti(L, -2, (lua_Integer)i);
    }
    for (size_t i = 0; i < counts.count && !reader->failed; i++) {
        decode_key(decoder);
        decode_within(decoder, depth + 1);
        if (reader->failed)
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
}

static void decode_within(Decoder *decoder, int depth) {
    Value head;
    uint32_t repeated = read_head(&decoder->reader, &head);
    if (repeated)
        decoder->reader.failed |= lua_rawgeti(decoder->L, decoder->tables, repeated) == LUA_TNIL;
    else if (head.type == GAIT_TYPE_TABLE)
        decode_table(decoder, head.table, depth);
    else
        push_head(decoder, head);
}

void decode(Decoder *decoder) { decode_within(decoder, 0); }

/* decode(bytes, world) -> value. Its handles are only good for encoding again, and need the world.
 */
static int l_decode(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    bool has_world = !lua_isnoneornil(L, 2);
    lua_settop(L, 2);
    lua_insert(L, 1);
    if (has_world) bind_check_world(L, 1);
    lua_newtable(L);
    Decoder decoder = {L, reader_of(bytes, size), .tables = 3, .makes_placeholders = true,
                       .has_no_world = !has_world};
    decode(&decoder);
    if (decoder.reader.failed)
        bind_fail(L, "restore: the scripts' part of the snapshot is damaged");
    return 1;
}

void bind_open_decode(lua_State *L) {
    lua_pushcfunction(L, l_decode);
    lua_setfield(L, -2, "decode");
}
