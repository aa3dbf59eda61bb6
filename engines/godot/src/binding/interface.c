#include "binding/interface.h"

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): there is one engine */
Godot godot;

bool godot_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
#define LOAD(type, name)                                                                           \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                          \
    if (!godot.name) return false;
    GODOT_FUNCTIONS(LOAD)
#undef LOAD
    godot.library = library;
    return true;
}

/* The numbers are the hashes of the signatures, from `godot --dump-extension-api`. Later versions
 * of Godot 4 keep answering to them. */
void godot_load_methods(void) {
    enum { STRING_FROM_NAME = 2 };
    for (int type = 1; type < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; type++) {
        godot.wrap[type] = godot.get_variant_from_type_constructor(type);
        godot.unwrap[type] = godot.get_variant_to_type_constructor(type);
        godot.destroy[type] = godot.variant_get_ptr_destructor(type);
    }
    godot.string_of_name =
        godot.variant_get_ptr_constructor(GDEXTENSION_VARIANT_TYPE_STRING, STRING_FROM_NAME);
    godot.print = godot.variant_get_ptr_utility_function(NAME("print"), 2648703342);
#define BIND(class, method, hash)                                                                  \
    godot.method = godot.classdb_get_method_bind(NAME(class), NAME(#method), hash)
    BIND("Node3D", get_global_transform, 3229777777);
    BIND("Node3D", set_global_transform, 2952846383);
    BIND("Skeleton3D", set_bone_global_pose, 3616898986);
    BIND("PhysicsServer3D", body_set_state, 599977762);
#undef BIND
}
