#include "binding/variant.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Temporary {
    Temporary *older;
    Var value;
    max_align_t memory[];
};

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a stack for each thread */
static _Thread_local Temporary *newest;

void *reallocate(void *block, size_t size) {
    void *moved = realloc(block, size);
    if (!moved) abort();
    return moved;
}

static Temporary *push_temporary(Var value, size_t size) {
    Temporary *made = reallocate(NULL, sizeof *made + size);
    made->older = newest, made->value = value;
    return newest = made;
}

void *temporary_memory(size_t size) { return memset(push_temporary(NIL, size)->memory, 0, size); }

static Var adopt(Var value) {
    Type type = type_of(value);
    if (type > TYPE(FLOAT) && type != TYPE(VECTOR3)) push_temporary(value, 0);
    return value;
}

Temporary *temporaries_mark(void) { return newest; }

void temporaries_release(Temporary *const *mark) {
    while (newest != *mark) {
        Temporary *released = newest;
        newest = released->older;
        godot.variant_destroy(&released->value);
        free(released);
    }
}

void keep(Var *slot, Var value) {
    Var old = *slot;
    godot.variant_new_copy(slot, &value);
    godot.variant_destroy(&old);
}

Var wrap(Type type, const void *bytes) {
    Var value;
    godot.wrap[type](&value, (void *)bytes);
    return adopt(value);
}

void unwrap(Var value, Type type, void *bytes) {
    if (type_of(value) == type) godot.unwrap[type](bytes, &value);
}

static Var wrap_and_destroy(Type type, void *bytes) {
    Var value = wrap(type, bytes);
    godot.destroy[type](bytes);
    return value;
}

Var v_bool(bool value) { return wrap(TYPE(BOOL), &value); }
Var v_int(int64_t value) { return wrap(TYPE(INT), &value); }
Var v_float(double value) { return wrap(TYPE(FLOAT), &value); }
Var v_vec(GaitVec3 value) { return wrap(TYPE(VECTOR3), (float[]){value.x, value.y, value.z}); }
Var v_transform(Transform value) { return wrap(TYPE(TRANSFORM3D), &value); }
Var v_object(GDExtensionObjectPtr object) { return object ? wrap(TYPE(OBJECT), &object) : NIL; }
Var v_object_with(ObjectId id) { return v_object(godot.object_get_instance_from_id(id)); }

Var v_quat(GaitQuat value) {
    return wrap(TYPE(QUATERNION), (float[]){value.x, value.y, value.z, value.w});
}

Var v_string(const char *text) {
    Opaque string;
    godot.string_new_with_utf8_chars(&string, text);
    return wrap_and_destroy(TYPE(STRING), &string);
}

Var v_name(const char *text) {
    Opaque name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return wrap_and_destroy(TYPE(STRING_NAME), &name);
}

typedef struct Packed {
    void *opaque[2];
} Packed;

Var v_bytes(const void *bytes, size_t size) {
    Var zeroes = make(PACKED_BYTE_ARRAY);
    if (!size) return zeroes;
    call(zeroes, "resize", v_int((int64_t)size));
    Packed packed;
    unwrap(zeroes, TYPE(PACKED_BYTE_ARRAY), &packed);
    memcpy(godot.packed_byte_array_operator_index(&packed, 0), bytes, size);
    return wrap_and_destroy(TYPE(PACKED_BYTE_ARRAY), &packed);
}

bool to_bool(Var value) { return godot.variant_booleanize(&value); }

int64_t to_int(Var value) {
    int64_t integer = 0;
    unwrap(value, TYPE(INT), &integer);
    return integer;
}

double to_float(Var value) {
    double number = type_of(value) == TYPE(BOOL) ? to_bool(value) : (double)to_int(value);
    unwrap(value, TYPE(FLOAT), &number);
    return number;
}

const char *to_text(Var value) {
    Opaque string = {0};
    godot.variant_stringify(&value, &string);
    GDExtensionInt length = godot.string_to_utf8_chars(&string, NULL, 0);
    char *text = temporary_memory((size_t)length + 1);
    godot.string_to_utf8_chars(&string, text, length);
    godot.destroy[TYPE(STRING)](&string);
    return text;
}

GaitVec3 to_vec(Var value) {
    float v[3] = {0};
    unwrap(value, TYPE(VECTOR3), v);
    return (GaitVec3){v[0], v[1], v[2]};
}

GaitQuat to_quat(Var value) {
    float q[4] = {0, 0, 0, 1};
    unwrap(value, TYPE(QUATERNION), q);
    return (GaitQuat){q[0], q[1], q[2], q[3]};
}

Transform to_transform(Var value) {
    Transform transform = IDENTITY;
    unwrap(value, TYPE(BASIS), transform.rows);
    unwrap(value, TYPE(TRANSFORM3D), &transform);
    return transform;
}

ObjectId to_id(Var object) { return godot.variant_get_object_instance_id(&object); }
GDExtensionObjectPtr to_object(Var object) {
    return godot.object_get_instance_from_id(to_id(object));
}

void *to_bytes(Var packed, size_t *size) {
    *size = (size_t)size_of(packed);
    void *bytes = temporary_memory(*size);
    if (!*size) return bytes;
    Packed array;
    unwrap(packed, TYPE(PACKED_BYTE_ARRAY), &array);
    memcpy(bytes, godot.packed_byte_array_operator_index(&array, 0), *size);
    godot.destroy[TYPE(PACKED_BYTE_ARRAY)](&array);
    return bytes;
}

float *to_floats(Var packed, size_t *count) {
    float *floats = to_bytes(call(packed, "to_byte_array"), count);
    *count /= sizeof *floats;
    return floats;
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = temporary_memory(size);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

Type type_of(Var value) { return godot.variant_get_type(&value); }
bool are_equal(Var a, Var b) { return godot.variant_hash_compare(&a, &b); }

bool is_null(Var value) {
    Type type = type_of(value);
    return type == TYPE(NIL) || (type == TYPE(OBJECT) && !to_object(value));
}

bool is_class(Var object, const char *name) {
    return type_of(object) == TYPE(OBJECT) && to_bool(call(object, "is_class", v_string(name)));
}

Var variant_call(Var self, const Opaque *method, const Var *arguments, size_t count) {
    if (is_null(self)) return NIL;
    const void *pointers[count + 1];
    for (size_t i = 0; i < count; i++) pointers[i] = &arguments[i];
    Var result;
    GDExtensionCallError error;
    godot.variant_call(&self, method, pointers, (GDExtensionInt)count, &result, &error);
    if (error.error)
        godot.print_error(format("Gait could not call %s on %s",
                                 to_text(wrap(TYPE(STRING_NAME), method)), to_text(self)),
                          __func__, __FILE__, __LINE__, false);
    return adopt(result);
}

Var variant_get(Var self, const Opaque *property) {
    Var result;
    GDExtensionBool found;
    godot.variant_get_named(&self, property, &result, &found);
    adopt(result);
    return found ? result : NIL;
}

void variant_set(Var self, const Opaque *property, Var value) {
    godot.variant_set_named(&self, property, &value, &(GDExtensionBool){0});
}

Var variant_make(Type type, const Var *arguments, size_t count) {
    const void *pointers[count + 1];
    for (size_t i = 0; i < count; i++) pointers[i] = &arguments[i];
    Var result;
    godot.variant_construct(type, &result, pointers, (int32_t)count, &(GDExtensionCallError){0});
    return adopt(result);
}

Var variant_array(const Var *items, size_t count) {
    Var array = make(ARRAY);
    for (size_t i = 0; i < count; i++) append(array, items[i]);
    return array;
}

Var instantiate(const char *class_name) {
    return call(singleton("ClassDB"), "instantiate", v_name(class_name));
}

int64_t size_of(Var container) { return to_int(call(container, "size")); }

Var at(Var container, Var key) {
    Var result;
    GDExtensionBool found;
    godot.variant_get(&container, &key, &result, &found);
    adopt(result);
    return found ? result : NIL;
}

Var item(Var array, int64_t index) { return at(array, v_int(index)); }

void put(Var container, Var key, Var value) {
    godot.variant_set(&container, &key, &value, &(GDExtensionBool){0});
}

void append(Var array, Var value) { call(array, "append", value); }
