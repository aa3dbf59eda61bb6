#include "script/bindings/members.h"

#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/properties/access.h"

typedef struct Member {
    lua_CFunction get; /* or NULL */
    Property property;
} Member;

static PropertyOwner subject_of(const Handle *handle) {
    return (PropertyOwner){handle->binding->world, handle->character, handle->id};
}

/* Pushes the member named at 2. It is a method, a Member, or the library's { get }. */
static inline int push_member(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type != LUA_TNIL) return type;
    const char *noun = lua_pushfstring(L, "%s field", handle_noun(lua_touserdata(L, 1)));
    bind_fail_unknown(L, noun, luaL_tolstring(L, 2, NULL), lua_upvalueindex(1));
}

static int l_index(lua_State *L) {
    int type = push_member(L);
    if (type == LUA_TFUNCTION) return 1;
    const Member *member = lua_touserdata(L, -1);
    if (member && member->get) return member->get(L);
    const Handle *handle = lua_touserdata(L, 1);
    bind_check_alive(L, handle);
    if (member) {
        PropertyOwner subject = subject_of(handle);
        Value value = property_get(&member->property, handle_type(handle), &subject);
        return bind_push_value(L, &value);
    }
    lua_rawgeti(L, -1, 1);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

/* The value is at 3, and the Member at 4. */
static int set(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    const Property *property = &((const Member *)lua_touserdata(L, 4))->property;
    Value value;
    const char *static_error = bind_to_field_value(L, 3, handle->binding, &property->field, &value);
    if (static_error) bind_fail(L, "%s %s", property->field.name, static_error);
    PropertyOwner subject = subject_of(handle);
    bind_check(L, property_set(property, handle_type(handle), &subject, &value));
    return 0;
}

static int l_newindex(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    const Member *member = push_member(L) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
    bind_check_alive(L, handle);
    if (!member || !member->property.set)
        bind_fail(L, "a %s's '%s' cannot be set", handle_noun(handle), lua_tostring(L, 2));
    return member->property.enters ? bind_enter(L, set) : set(L);
}

static int l_tostring(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    if (handle_kind(handle) == TAG_WORLD)
        lua_pushstring(L, handle_noun(handle));
    else
        lua_pushfstring(L, "%s%s %I", handle->alive ? "" : "removed ", handle_noun(handle),
                        (lua_Integer)handle->id);
    return 1;
}

static int get_id(lua_State *L) {
    lua_pushinteger(L, ((const Handle *)lua_touserdata(L, 1))->id);
    return 1;
}

static int get_removed(lua_State *L) {
    return bind_push_boolean(L, !((const Handle *)lua_touserdata(L, 1))->alive);
}

static int get_world(lua_State *L) {
    bind_push_ref(L, REF_WORLD);
    return 1;
}

/* In the table on top of the stack. It is added if it is new. */
static Member *member_named(lua_State *L, const char *name) {
    Member *member = lua_getfield(L, -1, name) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 1);
    if (member) return member;
    member = lua_newuserdatauv(L, sizeof *member, 0);
    *member = (Member){0};
    lua_setfield(L, -2, name);
    return member;
}

void bind_add_members(lua_State *L, Tag tag, const luaL_Reg *methods, const luaL_Reg *getters) {
    lua_getfield(L, -1, "members");
    lua_getfield(L, -1, subject_noun((GaitType)(GAIT_TYPE_WORLD + tag)));
    if (methods) luaL_setfuncs(L, methods, 0);
    for (const luaL_Reg *getter = getters; getter && getter->name; getter++)
        member_named(L, getter->name)->get = getter->func;
    lua_pop(L, 2);
}

/* record(handle, kind) -> the library's record of it. With a kind, it has to be a live one of that.
 */
static int l_record(lua_State *L) {
    static const char *const kinds[] = {"world", "character", "body", "camera", NULL};
    if (!lua_isnoneornil(L, 2)) bind_check_handle(L, 1, (Tag)luaL_checkoption(L, 2, NULL, kinds));
    luaL_argcheck(L, bind_tag_of(L, 1) <= TAG_CAMERA, 1, "not a handle");
    bind_push_record(L, 1);
    return 1;
}

/* type(value) -> "world", "character", "body", "camera", "vec", "quat", or Lua's own type */
static int l_type(lua_State *L) {
    Tag tag = bind_tag_of(L, 1);
    lua_settop(L, 1);
    lua_pushstring(L, tag == TAG_NONE ? luaL_typename(L, 1) : tag_names[tag] + strlen("gait."));
    return 1;
}

/* With the table of all members on top of the stack. */
static void create_class(lua_State *L, Tag tag) {
    static const luaL_Reg metamethods[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__tostring", l_tostring}, {NULL, NULL}};
    GaitType type = (GaitType)(GAIT_TYPE_WORLD + tag);
    Property property;
    bind_new_metatable(L, tag_names[tag]);
    lua_newtable(L);
    for (size_t i = 0; property_at(type, i, &property); i++)
        member_named(L, property.field.name)->property = property;
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, subject_noun(type));
    luaL_setfuncs(L, metamethods, 1);
    lua_pop(L, 1);
}

void bind_open_members(lua_State *L) {
    static const luaL_Reg functions[] = {{"record", l_record}, {"type", l_type}, {NULL, NULL}};
    static const luaL_Reg of_objects[] = {
        {"id", get_id}, {"removed", get_removed}, {"world", get_world}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    for (Tag tag = TAG_WORLD; tag <= TAG_CAMERA; tag++) create_class(L, tag);
    lua_setfield(L, -2, "members");
    for (Tag tag = TAG_CHARACTER; tag <= TAG_CAMERA; tag++)
        bind_add_members(L, tag, NULL, of_objects);
}
