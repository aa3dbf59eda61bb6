#include "bridge/project.h"

#include "bridge/files.h"
#include "bridge/report.h"

Var project_setting(const char *name) {
    return call(singleton("ProjectSettings"), "get_setting", v_string(name));
}

/* The game may keep mods of its own kind there too, so only those with a manifest count. */
static const char **find_mods(void) {
    Var names = call(call_static("DirAccess", "open", v_string("res://mods")), "get_directories");
    const char **mods = temporary_memory(((size_t)size_of(names) + 1) * sizeof *mods),
               **next = mods;
    FOR_EACH(name, names) {
        const char *folder = format("/mods/%s", to_text(name));
        if (files_in_project().info(NULL, format("%s/mod.json", folder)).kind) *next++ = folder;
    }
    return mods;
}

GaitWorld *project_open_world(int threads, const char **error) {
    enum { ERROR_SIZE = 2048 };
    GaitWorldDef def = gait_world_def_default();
    def.tick_rate = to_float(get(singleton("Engine"), "physics_ticks_per_second"));
    def.gravity = to_float(project_setting("physics/3d/default_gravity"));
    def.threads = threads;
    def.files = files_in_project();
    def.log = report_log();
    def.scripts = (const char *[]){SCRIPTS_FOLDER, NULL};
    def.mods = find_mods();
    def.tuning = "/gait-tuning.lua";
    *error = def.error = temporary_memory(ERROR_SIZE);
    def.error_size = ERROR_SIZE;
    GaitWorld *world;
    gait_world_create(&def, &world);
    return world;
}
