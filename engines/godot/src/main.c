/* The entry point, which gait.gdextension names. */
#include "nodes/classes.h"

static const Class *const NODES[] = {&WORLD_CLASS, &CHARACTER_CLASS, &CAMERA_CLASS, &DEVICES_CLASS};

static void initialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        godot_load_methods();
        for (size_t i = 0; i < COUNT_OF(NODES); i++) class_register(NODES[i]);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        class_register(&EDITOR_PLUGIN_CLASS);
        godot.editor_add_plugin(NAME("GaitEditorPlugin"));
    }
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        for (size_t i = 0; i < COUNT_OF(NODES); i++) class_unregister(NODES[i]);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        godot.editor_remove_plugin(NAME("GaitEditorPlugin"));
        class_unregister(&EDITOR_PLUGIN_CLASS);
    }
}

GAIT_API GDExtensionBool gait_godot_start(GDExtensionInterfaceGetProcAddress find,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *out) {
    *out = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize,
                                       deinitialize};
    return godot_load(find, library);
}
