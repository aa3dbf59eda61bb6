/* Worlds, characters, bodies and cameras as Lua sees them. Wherever a function here takes no world,
 * index 1 of the stack has to be one of the world's handles. */
#pragma once

#include "math/smooth.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/guard.h"
#include "world/state/world.h"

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
    TAG_SPLINE,
    TAG_NONE
} Tag;
extern const char *const tag_names[TAG_NONE];

typedef struct Handle {
    uint64_t tag;
    Binding *binding;
    Character *character; /* of a live character's handle, or camera's */
    uint32_t id;          /* a camera has its character's */
    bool alive;
    bool is_placeholder; /* it is dead, but is encoded as the live object with its id would be */
    uint64_t observed;   /* of a character, for a restore that brings it back */
} Handle;

/* The user values of a handle. */
enum {
    VALUE_REFS = 1, /* its world's table of all that C refers to by number */
    VALUE_RECORD,   /* the library's own data about it; nil until there is some */
};

/* The numbers in that table that are always the same. */
enum {
    REF_WORLD = 1,
    REF_LIBRARY,  /* the functions that the world calls, by name */
    REF_REMOVED,  /* the handles of removed objects that are still held */
    REF_PROFILER, /* its listeners, while `profiled` */
    REF_REASON,   /* what came after the last refusal by can_start or can_stop */
    REF_RAISED,   /* the last error that was not a string */
    FIXED_REFS = REF_RAISED
};

/* Where the running function has that table on its stack, and after it a message handler. */
typedef struct StackFrame {
    lua_State *L;
    int refs;
} StackFrame;

/* The userdata of a world. */
struct Binding {
    Handle handle;
    World *world; /* NULL once collected, and while it `is_sealed` */
    Guard *guard;
    lua_State *caller; /* for the next entry */
    StackFrame frame;
    int32_t last_ref, free_ref; /* each free one holds the number of the next, or 0 */
    int32_t sender;             /* the payload of the event that a handler is being given; or 0 */
    int running;                /* how deeply scripts' functions are nested */
    Map owners;                 /* from the address of a `self` */
    bool is_borrowed;           /* the world is a C program's, which owns the Lua state too */
    bool has_faults;            /* that have not been reported to the caller yet */
    bool holds_faults;    /* do not report them, as the caller is about to get another error */
    bool is_sealed;       /* against the scripts of its scratch world, as links are proved */
    bool has_raised;      /* the last failure is at REF_RAISED */
    bool profiled;        /* see script/runtime/profiler.h */
    SmoothingMemo easing; /* of characters' ups */
    Writer snapshot;
};

Tag bind_tag_of(lua_State *L, int index);

static inline Tag handle_kind(const Handle *handle) { return (Tag)(handle->tag - TAG_BASE); }
static inline GaitType handle_type(const Handle *handle) {
    return (GaitType)(GAIT_TYPE_WORLD + handle_kind(handle));
}
const char *handle_noun(const Handle *handle);

static inline Value handle_value(const Handle *handle) {
    return (Value){.type = handle_type(handle),
                   .handle = {handle->id, !handle->alive && !handle->is_placeholder}};
}

/* While some characters are stepped alone, what is done to anything else has to be undone. */
void bind_touch(lua_State *L, Value object);

/* These raise on another kind of value, and on an object that has been removed. */
void bind_check_alive(lua_State *L, const Handle *handle);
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

/* Returns the character that has the camera. */
static inline Character *bind_check_camera(lua_State *L, int index) {
    return bind_check_handle(L, index, TAG_CAMERA)->character;
}

/* Of a handle that has been checked. */
static inline Binding *bind_binding_of(lua_State *L, int index) {
    return ((const Handle *)lua_touserdata(L, index))->binding;
}

static inline World *bind_world_of(lua_State *L, int index) {
    return bind_binding_of(L, index)->world;
}

static inline Crowd *bind_crowd_of(lua_State *L, int index) {
    return world_crowd(bind_world_of(L, index));
}

/* Raises the world's last failure. */
_Noreturn void bind_raise(lua_State *L, GaitStatus status);

static inline void bind_check(lua_State *L, GaitStatus status) {
    if (status) bind_raise(L, status);
}

/* Pushes nil and its message instead, for the library to place in a file. Returns 2. */
int bind_push_refusal(lua_State *L, GaitStatus status);

/* Pops a value, and returns the number that it is kept by. */
int32_t bind_ref(lua_State *L);
/* These never raise. */
void bind_unref(lua_State *L, int32_t reference);
void bind_push_ref(lua_State *L, int32_t reference);
/* Pops a value into one that is in use. */
void bind_set_ref(lua_State *L, int32_t reference);

/* Pushes the library's record of the handle at `index`, which is made if there is none. */
void bind_push_record(lua_State *L, int index);

/* An object has one handle, which is made when it is first needed. It is a dead one if the world
 * does not have the object. */
void bind_push_handle(lua_State *L, Value object);
Handle *bind_push_dead_handle(lua_State *L, Value object);
/* These push nil where there is no such object. */
void bind_push_body(lua_State *L, BodyId id);
void bind_push_character(lua_State *L, CharacterId id);

/* The object is going. Its handle never raises an error by dying, but may by being remembered. */
void bind_invalidate_handle(lua_State *L, const Identity *identity);
void bind_track_removed(lua_State *L, const Identity *identity);
/* A restore has brought it back: gives it its old handle, if that is still held. */
void bind_restore_handle(lua_State *L, Value object, Identity *identity);
