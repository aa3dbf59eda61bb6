/* Installs the add-on's GDScript in the editor, so that the user has no plugin to enable. */
#include "nodes/classes.h"

typedef struct EditorPlugin {
    Instance instance;
    Var inspector, exporter;
} EditorPlugin;

/* The scripts are in editor/, beside the folder that holds the library. */
static Var new_from(const char *file) {
    Opaque library;
    godot.get_library_path(godot.library, &library);
    Var path = call(singleton("ProjectSettings"), "localize_path", wrap(TYPE(STRING), &library));
    godot.destroy[TYPE(STRING)](&library);
    const char *addon = to_text(call(call(path, "get_base_dir"), "get_base_dir"));
    return call(
        call(singleton("ResourceLoader"), "load", v_string(format("%s/editor/%s", addon, file))),
        "new");
}

static void notify(void *self, int what) {
    EditorPlugin *plugin = self;
    Var node = plugin->instance.self;
    if (what == NOTIFICATION_ENTER_TREE) {
        keep(&plugin->inspector, new_from("parameter_help.gd"));
        keep(&plugin->exporter, new_from("export.gd"));
        call(node, "add_inspector_plugin", plugin->inspector);
        call(node, "add_export_plugin", plugin->exporter);
    } else if (what == NOTIFICATION_EXIT_TREE) {
        call(node, "remove_inspector_plugin", plugin->inspector);
        call(node, "remove_export_plugin", plugin->exporter);
        keep(&plugin->inspector, NIL);
        keep(&plugin->exporter, NIL);
    }
}

const Class EDITOR_PLUGIN_CLASS = {"GaitEditorPlugin", "EditorPlugin", sizeof(EditorPlugin),
                                   .is_internal = true, .notify = notify};
