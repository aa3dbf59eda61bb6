/* Worlds, characters, bodies and cameras as Lua sees them: userdata whose members come from a
 * table that C begins and the Lua library completes. */
#pragma once

#include "math/smooth.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/guard.h"
#include "sim/archive.h"
#include "sim/world.h"

typedef struct Binding Binding;

/* The first word of each of Gait's userdata, which is far quicker to check than a metatable. */
#define TAG_BASE 0x6761697454616700
typedef enum Tag {
    TAG_WORLD,
    TAG_CHARACTER,
    TAG_BODY,
    TAG_CAMERA,
    TAG_VEC,
    TAG_QUAT,
    TAG_NONE
} Tag;

extern const char *const tag_names[TAG_NONE];

typedef struct Handle {
    uint64_t tag;
    Binding *binding;
    Character *character; /* of a live character's handle, or camera's */
    uint32_t id;          /* a camera has its character's */
    bool alive;
} Handle;

/* The user values of a handle. A world's has them all, any other the first two. */
enum {
    VALUE_RECORD = 1, /* the library's own data about it */
    VALUE_WORLD,
    VALUE_INSTANCES, /* by reference: characters, scripts' selves and settings; by minus id: cameras
                      */
    VALUE_CODE,      /* by index: the library's hooks, then scripts' callbacks */
    VALUE_BODIES,    /* handles by id */
    VALUE_PROBE,     /* its listeners, while `probed` */
};

/* Where an entry into scripts keeps what its calls need; see script/runtime/entry.h. */
typedef struct EntryFrame {
    lua_State *L;
    int instances, code, handler; /* stack indices */
    int arguments;
    lua_CFunction body;
} EntryFrame;

/* The userdata of a world. */
struct Binding {
    Handle handle;
    World *world; /* NULL once collected */
    Guard *guard;
    EntryFrame frame;
    int entries, callbacks; /* how deeply each is nested */
    bool has_faults;        /* that the caller has yet to hear of */
    bool probed;            /* see script/runtime/probe.h */
    SmoothingMemo easing;   /* of characters' ups */
    Writer scratch;
};

Tag bind_tag_of(lua_State *L, int index);

/* These raise on another kind of value, and on an object that has been removed. */
Handle *bind_check_handle(lua_State *L, int index, Tag tag);
Binding *bind_check_binding(lua_State *L, int index);
World *bind_check_world(lua_State *L, int index);
const Body *bind_check_body(lua_State *L, int index);
/* A body or a character, which has to be of the same world as the checked handle at 1. */
const Handle *bind_check_other(lua_State *L, int index, const char *what);

static inline Character *bind_check_character(lua_State *L, int index) {
    return bind_check_handle(L, index, TAG_CHARACTER)->character;
}

static inline Motor *bind_check_motor(lua_State *L, int index) {
    return &bind_check_character(L, index)->motor;
}

/* Gives the character that has the camera. */
static inline Character *bind_check_camera(lua_State *L, int index) {
    return bind_check_handle(L, index, TAG_CAMERA)->character;
}

/* The world of a handle that has been checked. */
static inline World *bind_world_of(lua_State *L, int index) {
    return ((const Handle *)lua_touserdata(L, index))->binding->world;
}

static inline Crowd *bind_crowd_of(lua_State *L, int index) {
    return world_crowd(bind_world_of(L, index));
}

/* `via` is the index of any handle of the world. */
void bind_push_world_value(lua_State *L, int via, int value);
/* These push nil where there is no such object. */
void bind_push_body(lua_State *L, int via, BodyId id);
void bind_push_character(lua_State *L, int via, CharacterId id);

/* `get` sees the handle at 1, `set` also the value at 3. With no `get`, `field` is read. */
typedef struct Property {
    Field field;
    lua_CFunction get, set;
} Property;

#define PROPERTY(key, ...)                                                                         \
    { .field.name = (key), __VA_ARGS__ }
#define FIELD_PROPERTY(key, Struct, member, field_type, ...)                                       \
    {                                                                                              \
        .field = {.name = (key), .offset = offsetof(Struct, member), .type = (field_type)},        \
        __VA_ARGS__                                                                                \
    }

/* With the module on top of the stack: adds to a kind's members. Both lists end in a NULL name. */
void bind_add_members(lua_State *L, Tag tag, const luaL_Reg *methods, const Property *properties);

void bind_open_handles(lua_State *L);
