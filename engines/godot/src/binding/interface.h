/* The functions of gdextension_interface.h that the add-on uses, and the few methods that it calls
 * for every character on every tick. */
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>

/* X(its type after GDExtensionInterface, its name) */
#define GODOT_FUNCTIONS(X)                                                                         \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(EditorAddPlugin, editor_add_plugin)                                                          \
    X(EditorRemovePlugin, editor_remove_plugin)                                                    \
    X(FileAccessGetBuffer, file_access_get_buffer)                                                 \
    X(GetLibraryPath, get_library_path)                                                            \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PrintError, print_error)                                                                     \
    X(PrintWarning, print_warning)                                                                 \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                             \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringOperatorIndexConst, string_operator_index_const)                                       \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(VariantBooleanize, variant_booleanize)                                                       \
    X(VariantCall, variant_call)                                                                   \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGet, variant_get)                                                                     \
    X(VariantGetNamed, variant_get_named)                                                          \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantGetPtrConstructor, variant_get_ptr_constructor)                                       \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetPtrUtilityFunction, variant_get_ptr_utility_function)                              \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantHash, variant_hash)                                                                   \
    X(VariantHashCompare, variant_hash_compare)                                                    \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantSet, variant_set)                                                                     \
    X(VariantSetNamed, variant_set_named)                                                          \
    X(VariantStringify, variant_stringify)

/* Filled as the library is loaded, and constant from then on. */
typedef struct Godot {
#define DECLARE(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(DECLARE)
#undef DECLARE
    GDExtensionClassLibraryPtr library;
    /* By the type. Those that own nothing have no destructor. */
    GDExtensionVariantFromTypeConstructorFunc wrap[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionTypeFromVariantConstructorFunc unwrap[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionPtrDestructor destroy[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionPtrConstructor string_of_name;
    GDExtensionPtrUtilityFunction print;
    GDExtensionMethodBindPtr get_global_transform, set_global_transform, set_bone_global_pose,
        body_set_state;
} Godot;

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one engine */
extern Godot godot;

/* False if this Godot lacks one of the functions. */
bool godot_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/* Once Godot has registered its nodes. */
void godot_load_methods(void);

/* A String and a StringName are each one pointer. Equal names have equal pointers. */
typedef struct Opaque {
    void *pointer;
} Opaque;

static inline const Opaque *godot_name_once(Opaque *name, const char *literal) {
    if (!__atomic_load_n(&name->pointer, __ATOMIC_ACQUIRE)) {
        Opaque made;
        godot.string_name_new_with_latin1_chars(&made, literal, true);
        __atomic_store_n(&name->pointer, made.pointer, __ATOMIC_RELEASE);
    }
    return name;
}

/* The StringName of a literal, which is made once. */
#define NAME(literal)                                                                              \
    ({                                                                                             \
        static Opaque name_;                                                                       \
        godot_name_once(&name_, "" literal);                                                       \
    })
