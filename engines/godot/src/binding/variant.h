/* Godot's Variant as a C value, so that `call(node, "get_parent")` reads as it does in GDScript.
 *
 * Every Var and text that these functions return is a temporary: it lasts until the end of the
 * innermost block that began with TEMPORARIES. Each call from Godot has such a block, and a loop
 * over many things should have its own. To hold a Var for longer, `keep` it. */
#pragma once

#include "binding/transform.h"

#include <stdint.h>

/* All zero is nil. */
typedef struct Var {
    uint64_t opaque[3];
} Var;

typedef GDExtensionVariantType Type;
typedef GDObjectInstanceID ObjectId;

#define NIL ((Var){{0}})
#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

typedef struct Temporary Temporary;
Temporary *temporaries_mark(void);
void temporaries_release(Temporary *const *mark);
#define TEMPORARIES TEMPORARIES_AT(__LINE__)
#define TEMPORARIES_AT(line) TEMPORARIES_NAMED(line)
#define TEMPORARIES_NAMED(line)                                                                    \
    __attribute__((cleanup(temporaries_release), unused)) Temporary *const mark_##line =           \
        temporaries_mark()

/* These two abort when memory runs out, as Godot does. The first gives zeroes. */
void *temporary_memory(size_t size);
void *reallocate(void *block, size_t size);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define list_push(list, ...)                                                                       \
    do {                                                                                           \
        if ((list)->count == (list)->capacity) {                                                   \
            (list)->capacity = 2 * (list)->capacity + 1;                                           \
            (list)->items = reallocate((list)->items, (list)->capacity * sizeof *(list)->items);   \
        }                                                                                          \
        (list)->items[(list)->count++] = (__VA_ARGS__);                                            \
    } while (0)

/* Replaces what a slot holds with a copy of its own. Keeping NIL frees it. */
void keep(Var *slot, Var value);

/* From and to the bytes of a type. What `unwrap` writes belongs to the caller. */
Var wrap(Type type, const void *bytes);
void unwrap(Var value, Type type, void *bytes);

Var v_bool(bool value);
Var v_int(int64_t value);
Var v_float(double value);
Var v_string(const char *text);
Var v_name(const char *text);
Var v_vec(GaitVec3 value);
Var v_quat(GaitQuat value);
Var v_transform(Transform value);
Var v_object(GDExtensionObjectPtr object);
/* Nil once the object has been freed. */
Var v_object_with(ObjectId id);
Var v_bytes(const void *bytes, size_t size);

/* Each gives zero for a value of another type. `to_text` takes any. */
bool to_bool(Var value);
int64_t to_int(Var value);
double to_float(Var value);
const char *to_text(Var value);
GaitVec3 to_vec(Var value);
GaitQuat to_quat(Var value);
Transform to_transform(Var value); /* or of a Basis */
ObjectId to_id(Var object);
GDExtensionObjectPtr to_object(Var object);

/* Copies of a PackedByteArray, and of a PackedFloat32Array or a PackedVector3Array. */
void *to_bytes(Var packed, size_t *size);
float *to_floats(Var packed, size_t *count);

__attribute__((format(printf, 1, 2))) const char *format(const char *pattern, ...);

Type type_of(Var value);
/* Nil, or no object. */
bool is_null(Var value);
bool are_equal(Var a, Var b);
bool is_class(Var object, const char *name);

#define ARGUMENTS(...)                                                                             \
    (const Var[]){NIL, ##__VA_ARGS__} + 1, COUNT_OF(((const Var[]){NIL, ##__VA_ARGS__})) - 1

/* On null, each gives nil. */
Var variant_call(Var self, const Opaque *method, const Var *arguments, size_t count);
Var variant_get(Var self, const Opaque *property);
void variant_set(Var self, const Opaque *property, Var value);
Var variant_make(Type type, const Var *arguments, size_t count);
Var variant_array(const Var *items, size_t count);

#define call(self, method, ...) variant_call(self, NAME(method), ARGUMENTS(__VA_ARGS__))
#define get(self, property) variant_get(self, NAME(property))
#define set(self, property, value) variant_set(self, NAME(property), value)
#define make(type, ...) variant_make(TYPE(type), ARGUMENTS(__VA_ARGS__))
#define array_of(...) variant_array(ARGUMENTS(__VA_ARGS__))
#define singleton(name) v_object(godot.global_get_singleton(NAME(name)))
#define call_static(class, method, ...)                                                            \
    call(singleton("ClassDB"), "class_call_static", v_name(class), v_name(method), ##__VA_ARGS__)

Var instantiate(const char *class_name);

/* Of an Array, a packed array or a Dictionary. What is missing is nil. */
int64_t size_of(Var container);
Var at(Var container, Var key);
Var item(Var array, int64_t index);
void put(Var container, Var key, Var value);
void append(Var array, Var value);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable */
#define FOR_EACH(name, array)                                                                      \
    for (Var name##_all = (array), name, *name##_once = &name; name##_once; name##_once = NULL)    \
        for (int64_t name##_index = 0, name##_count = size_of(name##_all);                         \
             name##_index < name##_count && (name = item(name##_all, name##_index), true);         \
             name##_index++)
/* NOLINTEND(bugprone-macro-parentheses) */
