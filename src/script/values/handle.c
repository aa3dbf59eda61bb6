#include "script/values/handle.h"

#include "script/values/fields.h"

#include <string.h>

const char *const tag_names[TAG_NONE] = {"gait.world",  "gait.character", "gait.body",
                                         "gait.camera", "gait.vec",       "gait.quat"};

static const char *noun_of(Tag tag) { return tag_names[tag] + strlen("gait."); }

static Tag kind_of(const Handle *handle) { return (Tag)(handle->tag - TAG_BASE); }

static Tag tag_at(lua_State *L, int index, const void *memory) {
    uint64_t tag;
    if (!memory || lua_rawlen(L, index) < sizeof tag) return TAG_NONE;
    memcpy(&tag, memory, sizeof tag);
    return tag - TAG_BASE < TAG_NONE ? (Tag)(tag - TAG_BASE) : TAG_NONE;
}

Tag bind_tag_of(lua_State *L, int index) { return tag_at(L, index, lua_touserdata(L, index)); }

static void check_alive(lua_State *L, const Handle *handle) {
    if (!handle->alive || !handle->binding->world)
        bind_fail(L, "this %s has been removed", noun_of(kind_of(handle)));
}

Handle *bind_check_handle(lua_State *L, int index, Tag tag) {
    Handle *handle = lua_touserdata(L, index);
    if (tag_at(L, index, handle) != tag) {
        if (index == 1)
            bind_fail(L, "call a %s's method with a colon, as in %s:method()", noun_of(tag),
                      noun_of(tag));
        bind_fail_value(L, index, "the argument", tag == TAG_BODY ? "a body" : "a character");
    }
    check_alive(L, handle);
    return handle;
}

Binding *bind_check_binding(lua_State *L, int index) {
    return bind_check_handle(L, index, TAG_WORLD)->binding;
}

World *bind_check_world(lua_State *L, int index) { return bind_check_binding(L, index)->world; }

/* Of a live handle. */
static const void *object_of(lua_State *L, const Handle *handle) {
    const World *world = handle->binding->world;
    if (kind_of(handle) == TAG_WORLD) return world;
    if (kind_of(handle) == TAG_CHARACTER) return handle->character;
    if (kind_of(handle) == TAG_CAMERA) return handle->character->camera;
    const Body *body = space_find(world->space, handle->id);
    if (!body) bind_fail(L, "this body has been removed");
    return body;
}

const Body *bind_check_body(lua_State *L, int index) {
    return object_of(L, bind_check_handle(L, index, TAG_BODY));
}

const Handle *bind_check_other(lua_State *L, int index, const char *what) {
    Tag tag = bind_tag_of(L, index);
    if (tag != TAG_BODY && tag != TAG_CHARACTER)
        bind_fail_value(L, index, what, "a body or a character");
    const Handle *other = bind_check_handle(L, index, tag);
    if (other->binding->world != bind_world_of(L, 1))
        bind_fail(L, "that %s belongs to another world", noun_of(tag));
    return other;
}

void bind_push_world_value(lua_State *L, int via, int value) {
    lua_getiuservalue(L, via, VALUE_WORLD);
    lua_getiuservalue(L, -1, value);
    lua_remove(L, -2);
}

static void push_listed(lua_State *L, int via, int value, lua_Integer key) {
    bind_push_world_value(L, via, value);
    lua_rawgeti(L, -1, key);
    lua_remove(L, -2);
}

void bind_push_body(lua_State *L, int via, BodyId id) { push_listed(L, via, VALUE_BODIES, id); }

void bind_push_character(lua_State *L, int via, CharacterId id) {
    const Character *character = id ? world_find_character(bind_world_of(L, via), id) : NULL;
    if (character)
        push_listed(L, via, VALUE_INSTANCES, character->handle);
    else
        lua_pushnil(L);
}

/* Pushes the member named at 2. It is a method, a Property, or the library's { get, set }, whose
 * `get` may be a Property too. */
static inline int push_member(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type != LUA_TNIL) return type;
    const Handle *handle = lua_touserdata(L, 1);
    const char *noun = lua_pushfstring(L, "%s field", noun_of(kind_of(handle)));
    bind_fail_unknown(L, noun, luaL_tolstring(L, 2, NULL), lua_upvalueindex(1));
}

static int l_index(lua_State *L) {
    int type = push_member(L);
    if (type == LUA_TFUNCTION) return 1;
    const Handle *handle = lua_touserdata(L, 1);
    if (type == LUA_TTABLE && lua_rawgeti(L, -1, 1) == LUA_TFUNCTION) {
        check_alive(L, handle);
        lua_getiuservalue(L, 1, VALUE_RECORD);
        lua_call(L, 1, 1);
        return 1;
    }
    const Property *property = lua_touserdata(L, -1);
    if (property->get) return property->get(L);
    check_alive(L, handle);
    bind_push_field(L, &property->field, object_of(L, handle));
    return 1;
}

static int l_newindex(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    int type = push_member(L);
    check_alive(L, handle);
    if (type == LUA_TTABLE && lua_rawgeti(L, -1, 2) == LUA_TFUNCTION) {
        lua_getiuservalue(L, 1, VALUE_RECORD);
        lua_pushvalue(L, 3);
        lua_call(L, 2, 0);
        return 0;
    }
    const Property *property = type == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
    if (!property || !property->set)
        bind_fail(L, "a %s's '%s' cannot be set", noun_of(kind_of(handle)), lua_tostring(L, 2));
    lua_settop(L, 3);
    return property->set(L);
}

static int l_tostring(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    const char *noun = noun_of(kind_of(handle));
    if (kind_of(handle) == TAG_WORLD)
        lua_pushstring(L, noun);
    else
        lua_pushfstring(L, "%s%s %I", handle->alive ? "" : "removed ", noun,
                        (lua_Integer)handle->id);
    return 1;
}

static int get_id(lua_State *L) {
    lua_pushinteger(L, ((const Handle *)lua_touserdata(L, 1))->id);
    return 1;
}

static int get_removed(lua_State *L) {
    lua_pushboolean(L, !((const Handle *)lua_touserdata(L, 1))->alive);
    return 1;
}

static int get_world(lua_State *L) {
    lua_getiuservalue(L, 1, VALUE_WORLD);
    return 1;
}

void bind_add_members(lua_State *L, Tag tag, const luaL_Reg *methods, const Property *properties) {
    lua_getfield(L, -1, "members");
    lua_getfield(L, -1, noun_of(tag));
    if (methods) luaL_setfuncs(L, methods, 0);
    for (const Property *property = properties; property && property->field.name; property++) {
        lua_pushlightuserdata(L, (void *)property);
        lua_setfield(L, -2, property->field.name);
    }
    lua_pop(L, 2);
}

static Handle *check_any_handle(lua_State *L, int index) {
    if (bind_tag_of(L, index) > TAG_CAMERA) bind_fail_value(L, index, "the argument", "a handle");
    return lua_touserdata(L, index);
}

/* handle(world, kind, id, record) -> a handle that is dead until it is bound */
static int l_handle(lua_State *L) {
    static const char *const kinds[] = {"character", "body", "camera", NULL};
    Binding *binding = bind_check_binding(L, 1);
    Tag tag = (Tag)(TAG_CHARACTER + luaL_checkoption(L, 2, NULL, kinds));
    uint32_t id = (uint32_t)luaL_checkinteger(L, 3);
    lua_settop(L, 4);
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, VALUE_WORLD);
    *handle = (Handle){.tag = TAG_BASE + tag, .binding = binding, .id = id};
    luaL_setmetatable(L, tag_names[tag]);
    lua_pushvalue(L, 4);
    lua_setiuservalue(L, -2, VALUE_RECORD);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, VALUE_WORLD);
    return 1;
}

static Character *character_for(lua_State *L, const Handle *handle) {
    Character *character = world_find_character(handle->binding->world, handle->id);
    if (!character) bind_fail(L, "there is no character %I", (lua_Integer)handle->id);
    return character;
}

/* These take the handle at 1. */
static void bind_character(lua_State *L, Handle *handle, bool alive) {
    bind_push_world_value(L, 1, VALUE_INSTANCES);
    if (handle->character) luaL_unref(L, -1, handle->character->handle);
    handle->character = alive ? character_for(L, handle) : NULL;
    if (!alive) return;
    lua_pushvalue(L, 1);
    handle->character->handle = luaL_ref(L, -2);
    handle->character->handle_memory = handle;
}

/* Lists it in one of the world's tables, where a restore will find it, or takes it out. */
static void set_listed(lua_State *L, int value, lua_Integer key, bool alive) {
    bind_push_world_value(L, 1, value);
    if (alive)
        lua_pushvalue(L, 1);
    else
        lua_pushnil(L);
    lua_rawseti(L, -2, key);
}

static void bind_camera(lua_State *L, Handle *handle, bool alive) {
    Character *character = alive ? character_for(L, handle) : NULL;
    if (character && !camera_provide(character)) bind_check_status(L, GAIT_NO_MEMORY, "camera");
    set_listed(L, VALUE_INSTANCES, -(lua_Integer)handle->id, alive);
    handle->character = character;
}

/* bind(handle, alive): ties a handle to the object with its id, or cuts it off. A camera's has to
 * be cut off before its character is removed. */
static int l_bind(lua_State *L) {
    Handle *handle = check_any_handle(L, 1);
    bool alive = lua_toboolean(L, 2);
    if (handle->alive == alive) return 0;
    if (kind_of(handle) == TAG_CHARACTER) bind_character(L, handle, alive);
    if (kind_of(handle) == TAG_BODY) set_listed(L, VALUE_BODIES, handle->id, alive);
    if (kind_of(handle) == TAG_CAMERA) bind_camera(L, handle, alive);
    handle->alive = alive;
    return 0;
}

/* record(handle, kind) -> the library's record of a live handle */
static int l_record(lua_State *L) {
    static const char *const kinds[] = {"world", "character", "body", "camera", NULL};
    bind_check_handle(L, 1, (Tag)luaL_checkoption(L, 2, NULL, kinds));
    lua_getiuservalue(L, 1, VALUE_RECORD);
    return 1;
}

/* type(value) -> "world", "character", "body", "camera", "vec", "quat", or Lua's own type */
static int l_type(lua_State *L) {
    Tag tag = bind_tag_of(L, 1);
    lua_settop(L, 1);
    lua_pushstring(L, tag == TAG_NONE ? luaL_typename(L, 1) : noun_of(tag));
    return 1;
}

/* With the table of all members on top of the stack. */
static void create_class(lua_State *L, Tag tag) {
    static const luaL_Reg metamethods[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__tostring", l_tostring}, {NULL, NULL}};
    bind_new_metatable(L, tag_names[tag]);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, noun_of(tag));
    luaL_setfuncs(L, metamethods, 1);
    lua_pop(L, 1);
}

void bind_open_handles(lua_State *L) {
    static const luaL_Reg functions[] = {{"handle", l_handle},
                                         {"bind", l_bind},
                                         {"record", l_record},
                                         {"type", l_type},
                                         {NULL, NULL}};
    static const Property of_objects[] = {PROPERTY("id", .get = get_id),
                                          PROPERTY("removed", .get = get_removed),
                                          PROPERTY("world", .get = get_world),
                                          {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    for (Tag tag = TAG_WORLD; tag <= TAG_CAMERA; tag++) create_class(L, tag);
    lua_setfield(L, -2, "members");
    for (Tag tag = TAG_CHARACTER; tag <= TAG_CAMERA; tag++)
        bind_add_members(L, tag, NULL, of_objects);
}
