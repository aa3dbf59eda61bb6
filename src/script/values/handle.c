#include "script/values/handle.h"

#include "world/isolated_step.h"
#include "world/tick.h"

const char *const tag_names[TAG_NONE] = {"gait.world",  "gait.character", "gait.body",
                                         "gait.camera", "gait.vec",       "gait.quat",
                                         "gait.spline"};

static const char *noun_of(Tag tag) { return tag_names[tag] + strlen("gait."); }

const char *handle_noun(const Handle *handle) { return noun_of(handle_kind(handle)); }

static Tag tag_at(lua_State *L, int index, const void *memory) {
    uint64_t tag;
    if (!memory || lua_rawlen(L, index) < sizeof tag) return TAG_NONE;
    memcpy(&tag, memory, sizeof tag);
    return tag - TAG_BASE < TAG_NONE ? (Tag)(tag - TAG_BASE) : TAG_NONE;
}

Tag bind_tag_of(lua_State *L, int index) { return tag_at(L, index, lua_touserdata(L, index)); }

void bind_touch(lua_State *L, Value object) {
    Binding *binding = bind_binding_of(L, 1);
    if (!binding->world->isolated || isolated_step_has_touched(binding->world, object)) return;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    binding->caller = L;
    ScriptFrame outer = world_enter(binding->world);
    isolated_step_touch(binding->world, object);
    world_leave(binding->world, outer, GAIT_OK);
}

inline void bind_check_alive(lua_State *L, const Handle *handle) {
    const World *world = handle->binding->world;
    if (!handle->alive || !world)
        bind_fail(L,
                  handle->binding->is_sealed ? "this %s is out of reach while a link is proved"
                                             : "this %s has been removed",
                  handle_noun(handle));
    if (world->isolated && bind_tag_of(L, 1) <= TAG_CAMERA &&
        bind_binding_of(L, 1) == handle->binding)
        bind_touch(L, handle_value(handle));
}

Handle *bind_check_handle(lua_State *L, int index, Tag tag) {
    Handle *handle = lua_touserdata(L, index);
    if (tag_at(L, index, handle) != tag) {
        if (index == 1)
            bind_fail(L, "call a %s's method with a colon, as in %s:method()", noun_of(tag),
                      noun_of(tag));
        bind_fail_value(L, index, "the argument", tag == TAG_BODY ? "a body" : "a character");
    }
    bind_check_alive(L, handle);
    return handle;
}

Binding *bind_check_binding(lua_State *L, int index) {
    return bind_check_handle(L, index, TAG_WORLD)->binding;
}

World *bind_check_world(lua_State *L, int index) { return bind_check_binding(L, index)->world; }

const Body *bind_check_body(lua_State *L, int index) {
    const Handle *handle = bind_check_handle(L, index, TAG_BODY);
    return space_find(handle->binding->world->space, handle->id);
}

const Handle *bind_check_other(lua_State *L, int index, const char *what) {
    Tag tag = bind_tag_of(L, index);
    if (tag != TAG_BODY && tag != TAG_CHARACTER)
        bind_fail_value(L, index, what, "a body or a character");
    const Handle *other = bind_check_handle(L, index, tag);
    if (other->binding != bind_binding_of(L, 1))
        bind_fail(L, "that %s belongs to another world", noun_of(tag));
    return other;
}

_Noreturn void bind_raise(lua_State *L, GaitStatus status) {
    const Binding *binding = bind_binding_of(L, 1);
    const Text *error = &binding->world->error;
    if (status == GAIT_SCRIPT && binding->has_raised)
        bind_push_ref(L, REF_RAISED);
    else if (error->count && status != GAIT_NO_MEMORY)
        lua_pushlstring(L, error->items, error->count);
    else
        lua_pushstring(L, gait_status_text(status));
    world_error(binding->world);
    if (status == GAIT_SCRIPT) lua_error(L);
    bind_fail(L, "%s", lua_tostring(L, -1));
}

int bind_push_refusal(lua_State *L, GaitStatus status) {
    const Text *error = &bind_world_of(L, 1)->error;
    if (status == GAIT_NO_MEMORY) bind_check(L, status);
    lua_pushnil(L);
    lua_pushstring(L, error->count ? text_of(error) : gait_status_text(status));
    return 2;
}

void bind_push_ref(lua_State *L, int32_t reference) {
    lua_getiuservalue(L, 1, VALUE_REFS);
    lua_rawgeti(L, -1, reference);
    lua_remove(L, -2);
}

void bind_set_ref(lua_State *L, int32_t reference) {
    lua_getiuservalue(L, 1, VALUE_REFS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, reference);
    lua_pop(L, 1);
}

int32_t bind_ref(lua_State *L) {
    Binding *binding = bind_binding_of(L, 1);
    int32_t reference = binding->free_ref;
    if (!reference) {
        bind_set_ref(L, binding->last_ref + 1);
        return ++binding->last_ref;
    }
    bind_push_ref(L, reference);
    binding->free_ref = (int32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    bind_set_ref(L, reference);
    return reference;
}

void bind_unref(lua_State *L, int32_t reference) {
    Binding *binding = bind_binding_of(L, 1);
    lua_pushinteger(L, binding->free_ref);
    bind_set_ref(L, reference);
    binding->free_ref = reference;
}

void bind_push_record(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, VALUE_RECORD) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, index, VALUE_RECORD);
}

Handle *bind_push_dead_handle(lua_State *L, Value object) {
    Tag tag = (Tag)(object.type - GAIT_TYPE_WORLD);
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, VALUE_RECORD);
    *handle =
        (Handle){.tag = TAG_BASE + tag, .binding = bind_binding_of(L, 1), .id = object.handle.id};
    luaL_setmetatable(L, tag_names[tag]);
    lua_getiuservalue(L, 1, VALUE_REFS);
    lua_setiuservalue(L, -2, VALUE_REFS);
    return handle;
}

/* NULL if the world does not have it. */
static Identity *identity_of(const World *world, Value object) {
    if (object.handle.removed) return NULL;
    if (object.type == GAIT_TYPE_BODY) {
        BodyInfo *info = world_find_body(world, object.handle.id);
        return info ? &info->identity : NULL;
    }
    Character *character = world_find_character(world, object.handle.id);
    if (!character || object.type == GAIT_TYPE_CHARACTER)
        return character ? &character->identity : NULL;
    return character->camera ? &character->camera->identity : NULL;
}

/* With the handle on top of the stack, where it stays. */
static void link_handle(lua_State *L, Identity *identity) {
    Handle *handle = lua_touserdata(L, -1);
    lua_pushvalue(L, -1);
    identity->handle = bind_ref(L);
    handle->alive = true;
    if (handle_kind(handle) != TAG_BODY)
        handle->character = world_find_character(handle->binding->world, handle->id);
}

/* A removed object's handle is kept by its generation, for a restore, and by this, for whatever
 * still names its id.
 */
static lua_Integer key_of(Value object) {
    return (lua_Integer)object.type << 32 | object.handle.id;
}

static void push_removed(lua_State *L, Value object) {
    bind_push_ref(L, REF_REMOVED);
    if (lua_rawgeti(L, -1, key_of(object)) == LUA_TNIL ||
        ((Handle *)lua_touserdata(L, -1))->alive) {
        lua_pop(L, 1);
        bind_push_dead_handle(L, object);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key_of(object));
    }
    lua_remove(L, -2);
}

void bind_push_handle(lua_State *L, Value object) {
    Identity *identity = object.type == GAIT_TYPE_WORLD ? &(Identity){.handle = REF_WORLD}
                                                        : identity_of(bind_world_of(L, 1), object);
    if (!identity) {
        push_removed(L, object);
    } else if (identity->handle) {
        bind_push_ref(L, identity->handle);
    } else {
        bind_push_dead_handle(L, object);
        link_handle(L, identity);
    }
}

static void push_if_present(lua_State *L, Value object) {
    if (object.handle.id && world_has(bind_world_of(L, 1), &object))
        bind_push_handle(L, object);
    else
        lua_pushnil(L);
}

void bind_push_body(lua_State *L, BodyId id) { push_if_present(L, gait_body(id)); }
void bind_push_character(lua_State *L, CharacterId id) { push_if_present(L, gait_character(id)); }

void bind_invalidate_handle(lua_State *L, const Identity *identity) {
    bind_push_ref(L, identity->handle);
    Handle *handle = lua_touserdata(L, -1);
    handle->alive = false;
    handle->character = NULL;
    lua_pop(L, 1);
    bind_unref(L, identity->handle);
}

void bind_track_removed(lua_State *L, const Identity *identity) {
    bind_push_ref(L, REF_REMOVED);
    bind_push_ref(L, identity->handle);
    lua_Integer key = key_of(handle_value(lua_touserdata(L, -1)));
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, key);
    lua_rawseti(L, -2, (lua_Integer)identity->generation ^ key);
    lua_pop(L, 1);
}

void bind_restore_handle(lua_State *L, Value object, Identity *identity) {
    bind_push_ref(L, REF_REMOVED);
    lua_rawgeti(L, -1, (lua_Integer)identity->generation ^ key_of(object));
    const Handle *handle = lua_touserdata(L, -1);
    if (handle && !handle->alive && key_of(handle_value(handle)) == key_of(object)) {
        link_handle(L, identity);
        if (object.type == GAIT_TYPE_CHARACTER)
            handle->character->scripted.observed = handle->observed;
    }
    lua_pop(L, 2);
}
