/* Declaring a class to Godot from tables. Each list ends with an entry that has no name. */
#pragma once

#include "binding/variant.h"

#define ANY TYPE(VARIANT_MAX)

/* Godot's own numbers, which its C header leaves out. */
enum {
    HINT_NONE = 0,
    HINT_RANGE = 1,
    HINT_ENUM = 2,
    HINT_ENUM_SUGGESTION = 3,
    HINT_LAYERS_3D_PHYSICS = 11,
    HINT_RESOURCE_TYPE = 17,
    HINT_NODE_PATH_VALID_TYPES = 26,
};
enum { USAGE_STORAGE = 2, USAGE_EDITOR = 4, USAGE_GROUP = 64, USAGE_NIL_IS_VARIANT = 131072 };
enum {
    NOTIFICATION_ENTER_TREE = 10,
    NOTIFICATION_EXIT_TREE = 11,
    NOTIFICATION_PHYSICS_PROCESS = 16,
    NOTIFICATION_PROCESS = 17,
    NOTIFICATION_CHILD_ORDER_CHANGED = 24,
    NOTIFICATION_INTERNAL_PROCESS = 25,
    NOTIFICATION_INTERNAL_PHYSICS_PROCESS = 26,
    NOTIFICATION_POST_ENTER_TREE = 27,
    NOTIFICATION_WM_WINDOW_FOCUS_OUT = 1005,
    NOTIFICATION_PAUSED = 14,
};

typedef struct Class Class;

/* The first member of each class's struct. */
typedef struct Instance {
    const Class *class;
    GDExtensionObjectPtr object;
    Var self; /* the same object */
} Instance;

enum { MAX_ARGUMENTS = 4 };

typedef struct Argument {
    const char *name;
    Type type;
    const char *class_name; /* of an object; or NULL */
} Argument;

typedef struct Method {
    const char *name;
    Var (*run)(void *self, const Var *arguments); /* which have the declared types */
    Argument result;                              /* of type nil if it has none */
    Argument arguments[MAX_ARGUMENTS];
} Method;

typedef struct Signal {
    const char *name;
    Argument arguments[MAX_ARGUMENTS];
} Signal;

/* One with a `field` is in the inspector and is saved in scenes. One with `read` is for scripts. */
typedef struct Property {
    const char *name;
    Type type;
    int hint;
    size_t field; /* the offset of the Var that holds it, which starts as its type's default */
    void (*changed)(void *self);
    Var (*read)(void *self);
    void (*write)(void *self, Var value); /* or NULL */
    const char *hint_text;
    const char *(*find_hint_text)(const char *hint_text); /* or NULL, for that as it is */
    const char *group;                                    /* starts a section of the inspector */
} Property;

/* Properties that an instance declares at run time. Each has a slash in its name. */
typedef struct DynamicProperties {
    /* An Array of [name, type, hint, hint text, usage]. */
    Var (*list)(void *self);
    /* Each of these is false for a name that is not one of them. */
    bool (*read)(void *self, const char *name, Var *value);
    bool (*write)(void *self, const char *name, Var value);
    bool (*revert_value)(void *self, const char *name, Var *value);
} DynamicProperties;

/* Work goes in `notify`, because a script on the node would replace a `_ready` or a `_process`. */
struct Class {
    const char *name, *parent;
    size_t size;
    bool is_internal;
    void (*create)(void *self);
    void (*destroy)(void *self);
    void (*notify)(void *self, int what);
    const Method *methods, *virtuals;
    const Property *properties;
    const Signal *signals;
    const DynamicProperties *dynamic;
};

void class_register(const Class *class);
void class_unregister(const Class *class);

/* A new object of the class, as a script's `new` makes it. */
void *class_new(const Class *class);

/* NULL unless the object is of one of these classes. */
void *instance_of(Var object);

/* NULL unless the object is of this class. */
void *class_cast(const Class *class, Var object);

/* Of a node: the nearest node above it that is of this class, or NULL. */
void *class_ancestor(const Class *class, Var node);

static inline Var callable(const Instance *instance, const char *method) {
    return make(CALLABLE, instance->self, v_name(method));
}

/* A child that is neither saved nor listed with the user's own. */
static inline void add_internal_child(Var parent, Var child) {
    enum { INTERNAL_MODE_BACK = 2 };
    call(parent, "add_child", child, v_bool(false), v_int(INTERNAL_MODE_BACK));
}

static inline bool is_editor(void) { return to_bool(call(singleton("Engine"), "is_editor_hint")); }
