#include "binding/class.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable */
#define FOR_EACH_NAMED(type, entry, list)                                                          \
    for (const type *entry = list; entry && entry->name; entry++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Godot's own description of a property or an argument, and the strings that it points to. */

typedef struct InfoStrings {
    Opaque name, class_name, hint_text;
} InfoStrings;

static GDExtensionPropertyInfo info_of(InfoStrings *strings, Argument argument, int64_t hint,
                                       const char *hint_text, int64_t usage) {
    godot.string_name_new_with_utf8_chars(&strings->name, argument.name ? argument.name : "");
    godot.string_name_new_with_utf8_chars(&strings->class_name,
                                          argument.class_name ? argument.class_name : "");
    godot.string_new_with_utf8_chars(&strings->hint_text, hint_text ? hint_text : "");
    bool is_any = argument.type == ANY;
    return (GDExtensionPropertyInfo){is_any ? TYPE(NIL) : argument.type,
                                     &strings->name,
                                     &strings->class_name,
                                     (uint32_t)hint,
                                     &strings->hint_text,
                                     (uint32_t)usage | (is_any ? USAGE_NIL_IS_VARIANT : 0)};
}

static void info_free(const GDExtensionPropertyInfo *infos, size_t count) {
    for (size_t i = 0; i < count; i++) {
        godot.destroy[TYPE(STRING_NAME)](infos[i].name);
        godot.destroy[TYPE(STRING_NAME)](infos[i].class_name);
        godot.destroy[TYPE(STRING)](infos[i].hint_string);
    }
}

static size_t count_arguments(const Argument *arguments) {
    size_t count = 0;
    while (count < MAX_ARGUMENTS && arguments[count].name) count++;
    return count;
}

/* `infos` and `strings` have room for MAX_ARGUMENTS. */
static size_t describe_arguments(const Argument *arguments, GDExtensionPropertyInfo *infos,
                                 InfoStrings *strings) {
    size_t count = count_arguments(arguments);
    for (size_t i = 0; i < count; i++)
        infos[i] =
            info_of(&strings[i], arguments[i], HINT_NONE, NULL, USAGE_STORAGE | USAGE_EDITOR);
    return count;
}

/* A StringName that is a temporary. */
static Opaque *name_of(const char *text) {
    Opaque *name = temporary_memory(sizeof *name);
    unwrap(v_name(text), TYPE(STRING_NAME), name);
    Opaque borrowed = *name;
    godot.destroy[TYPE(STRING_NAME)](&borrowed);
    return name;
}

static bool is_named(const Opaque *name, const char *text) {
    return name_of(text)->pointer == name->pointer;
}

/* Godot calls a method in two ways: with Variants, and with pointers to values of known types. */

static bool accept_arguments(const Argument *declared, const GDExtensionConstVariantPtr *given,
                             GDExtensionInt count, Var *out, GDExtensionCallError *error) {
    int32_t expected = (int32_t)count_arguments(declared);
    if (count != expected) {
        *error =
            (GDExtensionCallError){count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                    : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                   0, expected};
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        out[i] = *(const Var *)given[i];
        Type wanted = declared[i].type, type = type_of(out[i]);
        if (wanted == ANY || wanted == type) continue;
        if (!godot.variant_can_convert_strict(type, wanted)) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, wanted};
            return false;
        }
        out[i] = variant_make(wanted, &out[i], 1);
    }
    return true;
}

static Var from_pointer(Type type, const void *pointer) {
    return type == ANY ? *(const Var *)pointer : wrap(type, pointer);
}

/* The pointer is to a value that has been constructed already. */
static void to_pointer(Type type, Var value, void *pointer) {
    if (type == ANY) {
        keep(pointer, value);
    } else if (type == TYPE(OBJECT)) {
        *(GDExtensionObjectPtr *)pointer = to_object(value);
    } else if (type != TYPE(NIL) && type_of(value) == type) {
        if (godot.destroy[type]) godot.destroy[type](pointer);
        unwrap(value, type, pointer);
    }
}

#define CALL_PARAMETERS                                                                            \
    void *data, void *self, const GDExtensionConstVariantPtr *given, GDExtensionInt count,         \
        void *result, GDExtensionCallError *error
#define PTRCALL_PARAMETERS                                                                         \
    void *data, void *self, const GDExtensionConstTypePtr *given, void *result

static void method_call(CALL_PARAMETERS) {
    TEMPORARIES;
    const Method *method = data;
    Var arguments[MAX_ARGUMENTS];
    if (accept_arguments(method->arguments, given, count, arguments, error))
        keep(result, method->run(self, arguments));
}

static void method_ptrcall(PTRCALL_PARAMETERS) {
    TEMPORARIES;
    const Method *method = data;
    Var arguments[MAX_ARGUMENTS];
    for (size_t i = 0, count = count_arguments(method->arguments); i < count; i++)
        arguments[i] = from_pointer(method->arguments[i].type, given[i]);
    to_pointer(method->result.type, method->run(self, arguments), result);
}

static Var *field_of(const Property *property, void *self) {
    return (Var *)((char *)self + property->field);
}

static Var property_read(const Property *property, void *self) {
    return property->field ? *field_of(property, self) : property->read(self);
}

static void property_write(const Property *property, void *self, Var value) {
    if (property->write) property->write(self, value);
    if (!property->field || are_equal(*field_of(property, self), value)) return;
    keep(field_of(property, self), value);
    if (property->changed) property->changed(self);
}

static void getter_call(CALL_PARAMETERS) {
    TEMPORARIES;
    if (accept_arguments((Argument[MAX_ARGUMENTS]){{0}}, given, count, NULL, error))
        keep(result, property_read(data, self));
}

static void getter_ptrcall(PTRCALL_PARAMETERS) {
    TEMPORARIES;
    (void)given;
    to_pointer(((const Property *)data)->type, property_read(data, self), result);
}

static void setter_call(CALL_PARAMETERS) {
    TEMPORARIES;
    (void)result;
    Argument declared[MAX_ARGUMENTS] = {{"value", ((const Property *)data)->type, NULL}};
    Var value;
    if (accept_arguments(declared, given, count, &value, error)) property_write(data, self, value);
}

static void setter_ptrcall(PTRCALL_PARAMETERS) {
    TEMPORARIES;
    (void)result;
    property_write(data, self, from_pointer(((const Property *)data)->type, given[0]));
}

static void register_method(const Class *class, const Method *method, const void *data,
                            GDExtensionClassMethodCall by_variant,
                            GDExtensionClassMethodPtrCall by_pointer) {
    GDExtensionPropertyInfo infos[MAX_ARGUMENTS + 1];
    InfoStrings strings[MAX_ARGUMENTS + 1];
    size_t count = describe_arguments(method->arguments, infos, strings);
    infos[count] = info_of(&strings[count], method->result, HINT_NONE, NULL, 0);
    GDExtensionClassMethodInfo info = {
        .name = name_of(method->name),
        .method_userdata = (void *)data,
        .call_func = by_variant,
        .ptrcall_func = by_pointer,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value = method->result.type != TYPE(NIL),
        .return_value_info = &infos[count],
        .argument_count = (uint32_t)count,
        .arguments_info = infos,
        .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[MAX_ARGUMENTS]){0},
    };
    godot.classdb_register_extension_class_method(godot.library, name_of(class->name), &info);
    info_free(infos, count + 1);
}

static void register_property(const Class *class, const Property *property) {
    Argument value = {property->name, property->type, NULL};
    bool is_writable = property->field || property->write;
    Method getter = {.name = format("get_%s", property->name), .result = value};
    Method setter = {.name = is_writable ? format("set_%s", property->name) : "",
                     .arguments = {value}};
    register_method(class, &getter, property, getter_call, getter_ptrcall);
    if (is_writable) register_method(class, &setter, property, setter_call, setter_ptrcall);
    if (property->group) {
        Opaque group, no_prefix = {0};
        godot.string_new_with_utf8_chars(&group, property->group);
        godot.classdb_register_extension_class_property_group(godot.library, name_of(class->name),
                                                              &group, &no_prefix);
        godot.destroy[TYPE(STRING)](&group);
    }
    InfoStrings strings;
    GDExtensionPropertyInfo info = info_of(&strings, value, property->hint, property->hint_text,
                                           property->field ? USAGE_STORAGE | USAGE_EDITOR : 0);
    godot.classdb_register_extension_class_property(godot.library, name_of(class->name), &info,
                                                    name_of(setter.name), name_of(getter.name));
    info_free(&info, 1);
}

static void register_signal(const Class *class, const Signal *signal) {
    GDExtensionPropertyInfo infos[MAX_ARGUMENTS];
    InfoStrings strings[MAX_ARGUMENTS];
    size_t count = describe_arguments(signal->arguments, infos, strings);
    godot.classdb_register_extension_class_signal(
        godot.library, name_of(class->name), name_of(signal->name), infos, (GDExtensionInt)count);
    info_free(infos, count);
}

static GDExtensionBool update_hint(void *self, GDExtensionPropertyInfo *info) {
    TEMPORARIES;
    FOR_EACH_NAMED(Property, property, ((const Instance *)self)->class->properties) {
        if (!property->find_hint_text || !is_named(info->name, property->name)) continue;
        godot.destroy[TYPE(STRING)](info->hint_string);
        godot.string_new_with_utf8_chars(info->hint_string,
                                         property->find_hint_text(property->hint_text));
    }
    return true;
}

/* Dynamic properties. */

static const DynamicProperties *dynamic_of(const Instance *self) { return self->class->dynamic; }

/* Godot asks about every property of the node, so this turns the others away without allocating. */
static bool has_slash(GDExtensionConstStringNamePtr name) {
    Opaque string;
    godot.string_of_name(&string, &name);
    const char32_t *letter = string.pointer ? godot.string_operator_index_const(&string, 0) : NULL;
    while (letter && *letter && *letter != '/') letter++;
    bool found = letter && *letter;
    godot.destroy[TYPE(STRING)](&string);
    return found;
}

static GDExtensionBool dynamic_write(void *self, GDExtensionConstStringNamePtr name,
                                     GDExtensionConstVariantPtr value) {
    if (!has_slash(name)) return false;
    TEMPORARIES;
    return dynamic_of(self)->write(self, to_text(wrap(TYPE(STRING_NAME), name)),
                                   *(const Var *)value);
}

static bool ask(bool (*answer)(void *, const char *, Var *), void *self,
                GDExtensionConstStringNamePtr name, Var *result) {
    if (!has_slash(name)) return false;
    TEMPORARIES;
    Var value = NIL;
    if (!answer(self, to_text(wrap(TYPE(STRING_NAME), name)), &value)) return false;
    if (result) keep(result, value);
    return true;
}

static GDExtensionBool dynamic_read(void *self, GDExtensionConstStringNamePtr name, void *result) {
    return ask(dynamic_of(self)->read, self, name, result);
}

static GDExtensionBool dynamic_revert(void *self, GDExtensionConstStringNamePtr name,
                                      void *result) {
    return ask(dynamic_of(self)->revert_value, self, name, result);
}

static GDExtensionBool dynamic_can_revert(void *self, GDExtensionConstStringNamePtr name) {
    return dynamic_revert(self, name, NULL);
}

static const GDExtensionPropertyInfo *dynamic_list(void *self, uint32_t *count) {
    TEMPORARIES;
    Var list = dynamic_of(self)->list(self);
    *count = (uint32_t)size_of(list);
    if (!*count) return NULL;
    GDExtensionPropertyInfo *infos =
        reallocate(NULL, *count * (sizeof *infos + sizeof(InfoStrings)));
    InfoStrings *strings = (InfoStrings *)(infos + *count);
    FOR_EACH(entry, list) {
        Argument value = {to_text(item(entry, 0)), (Type)to_int(item(entry, 1)), NULL};
        infos[entry_index] = info_of(&strings[entry_index], value, to_int(item(entry, 2)),
                                     to_text(item(entry, 3)), to_int(item(entry, 4)));
    }
    return infos;
}

static void dynamic_free_list(void *self, const GDExtensionPropertyInfo *infos, uint32_t count) {
    (void)self;
    info_free(infos, count);
    free((void *)infos);
}

/* Instances. */

static Instance *create(const Class *class, bool is_finished) {
    enum { NOTIFICATION_POSTINITIALIZE = 0 };
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    TEMPORARIES;
    Instance *made = memset(reallocate(NULL, class->size), 0, class->size);
    made->class = class;
    made->object = godot.classdb_construct_object2(name_of(class->parent));
    keep(&made->self, v_object(made->object));
    FOR_EACH_NAMED(Property, property, class->properties) {
        if (property->field) keep(field_of(property, made), variant_make(property->type, NULL, 0));
    }
    godot.object_set_instance(made->object, name_of(class->name), made);
    godot.object_set_instance_binding(made->object, godot.library, made, &no_callbacks);
    if (class->create) class->create(made);
    if (is_finished) call(made->self, "notification", v_int(NOTIFICATION_POSTINITIALIZE));
    return made;
}

void *class_new(const Class *class) { return create(class, true); }

static GDExtensionObjectPtr create_instance(void *class, GDExtensionBool is_finished) {
    return create(class, is_finished)->object;
}

static void free_instance(void *data, void *self) {
    TEMPORARIES;
    const Class *class = data;
    if (class->destroy) class->destroy(self);
    FOR_EACH_NAMED(Property, property, class->properties) {
        if (property->field) keep(field_of(property, self), NIL);
    }
    free(self);
}

static void notify(void *self, int32_t what, GDExtensionBool is_reversed) {
    TEMPORARIES;
    (void)is_reversed;
    ((Instance *)self)->class->notify(self, what);
}

static void *find_virtual(void *data, GDExtensionConstStringNamePtr name, uint32_t hash) {
    TEMPORARIES;
    (void)hash;
    FOR_EACH_NAMED(Method, method, ((const Class *)data)->virtuals) {
        if (is_named(name, method->name)) return (void *)method;
    }
    return NULL;
}

static void call_virtual(void *self, GDExtensionConstStringNamePtr name, void *method,
                         const GDExtensionConstTypePtr *given, void *result) {
    (void)name;
    method_ptrcall(method, self, given, result);
}

void class_register(const Class *class) {
    TEMPORARIES;
    GDExtensionClassCreationInfo5 info = {
        .is_exposed = !class->is_internal,
        .validate_property_func = update_hint,
        .notification_func = notify,
        .create_instance_func = create_instance,
        .free_instance_func = free_instance,
        .get_virtual_call_data_func = find_virtual,
        .call_virtual_with_data_func = call_virtual,
        .class_userdata = (void *)class,
    };
    if (class->dynamic) {
        info.set_func = dynamic_write;
        info.get_func = dynamic_read;
        info.get_property_list_func = dynamic_list;
        info.free_property_list_func = dynamic_free_list;
        info.property_can_revert_func = dynamic_can_revert;
        info.property_get_revert_func = dynamic_revert;
    }
    godot.classdb_register_extension_class5(godot.library, name_of(class->name),
                                            name_of(class->parent), &info);
    FOR_EACH_NAMED(Method, method, class->methods) {
        register_method(class, method, method, method_call, method_ptrcall);
    }
    FOR_EACH_NAMED(Property, property, class->properties) register_property(class, property);
    FOR_EACH_NAMED(Signal, signal, class->signals) register_signal(class, signal);
}

void class_unregister(const Class *class) {
    TEMPORARIES;
    godot.classdb_unregister_extension_class(godot.library, name_of(class->name));
}

void *instance_of(Var object) {
    GDExtensionObjectPtr found = to_object(object);
    return found ? godot.object_get_instance_binding(found, godot.library, NULL) : NULL;
}

void *class_cast(const Class *class, Var object) {
    Instance *instance = instance_of(object);
    return instance && instance->class == class ? instance : NULL;
}

void *class_ancestor(const Class *class, Var node) {
    void *found = NULL;
    while (!found && !is_null(node = call(node, "get_parent"))) found = class_cast(class, node);
    return found;
}
